/**
 * @name Boarding Sabre
 * @description Sword. The wielder's skills deal 1 more damage, or 2 more to a target at full
 * health.
 */
define card {
  id 910101 as BoardingSabre;
  cost DiceType.Void, 2;
  weapon sword {
    on increaseSkillDamage {
      const unhurt = :e.target.health === :e.target.maxHealth;
      :e.increaseDamage(unhurt ? 2 : 1);
    }
  }
}

/**
 * @name Bell Clapper
 * @description Claymore. The wielder's normal attacks deal 2 more damage.
 */
define card {
  id 910102 as BellClapper;
  cost DiceType.Void, 2;
  weapon claymore {
    on increaseSkillDamage {
      when :( :e.viaSkillType("normal") );
      :e.increaseDamage(2);
    }
  }
}

/**
 * @name Narwhal Pike
 * @description Polearm. Once a round, after the wielder uses a skill, deal 1 piercing damage to
 * each enemy on standby.
 */
define card {
  id 910103 as NarwhalPike;
  cost DiceType.Void, 3;
  weapon pole {
    on useSkill {
      usage perRound, 1;
      :damage(DamageType.Piercing, 1, $.opp.standby);
    }
  }
}

/**
 * @name Driftwood Bow
 * @description Bow. End phase: gain 1 aim, up to 3. The wielder's next skill damage spends it all,
 * and deals that much more.
 */
define card {
  id 910104 as DriftwoodBow;
  cost DiceType.Void, 2;
  weapon bow {
    variable aim, 0 { range 3 };
    on endPhase {
      :addVariable("aim", 1);
    }
    on increaseSkillDamage {
      :e.increaseDamage(:getVariable("aim"));
      :setVariable("aim", 0);
    }
  }
}

/**
 * @name Storm Glass
 * @description Catalyst. Twice a round, damage from your side that causes a reaction is 1 higher.
 */
define card {
  id 910105 as StormGlass;
  cost DiceType.Void, 2;
  weapon catalyst {
    on increaseDamage {
      listenTo samePlayer;
      when :( :e.getReaction() );
      usage perRound, 2;
      :e.increaseDamage(1);
    }
  }
}
