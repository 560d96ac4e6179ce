/**
 * @name Mother Sedge
 * @description The fen grows where she tells it to, and sometimes over whom.
 */
define character {
  id 900700 as Sedge;
  tags dendro, catalyst;
  health 9;
  energy 2;
  skills NettleSting, SowBrambles, Overgrow;
}

/**
 * @name Nettle Sting
 * @description Deal 1 Dendro damage.
 */
define skill {
  id 900701 as NettleSting;
  skillType normal;
  cost DiceType.Void, 2;
  :damage(DamageType.Dendro, 1);
}

/**
 * @name Sow Brambles
 * @description Deal 1 Dendro damage and summon a Bramble Patch.
 */
define skill {
  id 900702 as SowBrambles;
  skillType elemental;
  cost DiceType.Dendro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Dendro, 1);
  :summon(BramblePatch);
}

/**
 * @name Bramble Patch
 * @description End phase: deal 1 piercing damage to each enemy on standby with 3 health or less.
 * Then deal 1 Dendro damage. 3 uses.
 */
define summon {
  id 900711 as BramblePatch;
  hint DamageType.Dendro, 1;

  // Handlers of one event run from top to bottom. The one that counts uses goes last, because the
  // summon leaves as soon as they run out.
  on endPhase {
    :damage(DamageType.Piercing, 1, $.opp.standby.var("health", "<=", 3));
  }
  on endPhase {
    usage 3;
    :damage(DamageType.Dendro, 1);
  }
}

/**
 * @name Overgrow
 * @description Deal 4 Dendro damage. Each of your summons gains 1 use.
 */
define skill {
  id 900703 as Overgrow;
  skillType burst;
  cost DiceType.Dendro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Dendro, 4);
  for (const ally of :queryAll($.my.summon)) {
    ally.addVariable("usage", 1);
  }
}

/**
 * @name Blackberry Season
 * @description Talent of Mother Sedge. End phase: if you have a Bramble Patch, heal your most
 * injured character by 1.
 */
define card {
  id 900721 as BlackberrySeason;
  cost DiceType.Dendro, 1;
  talent Sedge, none {
    on endPhase {
      when :( :query($.my.summon.def(BramblePatch)) );
      :heal(1, $.macros.myMostInjured);
    }
  }
}
