/**
 * @name Sunniva the Harpooner
 * @description Back from the ice with one story and no patience.
 */
define character {
  id 901100 as Sunniva;
  tags cryo, pole;
  health 9;
  energy 2;
  skills Gaff, BarbedCast, HaulIn;
}

/**
 * @name Gaff
 * @description Deal 2 Physical damage.
 */
define skill {
  id 901101 as Gaff;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Barbed Cast
 * @description Deal 2 Cryo damage and leave the target Hooked.
 */
define skill {
  id 901102 as BarbedCast;
  skillType elemental;
  cost DiceType.Cryo, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Cryo, 2);
  :characterStatus(Hooked, $.opp.active);
}

/**
 * @name Hooked
 * @description The next time this character is switched out, they take 2 piercing damage. Lasts 2
 * rounds.
 */
define status {
  id 901111 as Hooked;
  duration 2;
  once switchActive {
    when :( :e.switchInfo.from?.id === :self.master.id );
    :damage(DamageType.Piercing, 2, :self.master);
  }
}

/**
 * @name Haul In
 * @description Deal 4 Cryo damage, or 6 if the target is Hooked.
 */
define skill {
  id 901103 as HaulIn;
  skillType burst;
  cost DiceType.Cryo, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  const hooked = :query($.opp.active)?.hasStatus(Hooked);
  :damage(DamageType.Cryo, hooked ? 6 : 4);
}

/**
 * @name Rimed Steel
 * @description Talent of Sunniva. The Physical damage of her skills becomes Cryo damage.
 */
define card {
  id 901121 as RimedSteel;
  cost DiceType.Cryo, 1;
  talent Sunniva, none {
    on modifySkillDamageType {
      when :( :e.type === DamageType.Physical );
      :e.changeDamageType(DamageType.Cryo);
    }
  }
}
