/**
 * @name Maren the Keeper
 * @description She has tended the northern light for forty winters, and some of them stayed.
 */
define character {
  id 900100 as Maren;
  tags cryo, pole;
  health 8;
  energy 2;
  skills Boathook, ColdBeacon, LongNight;
}

/**
 * @name Boathook
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900101 as Boathook;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Cold Beacon
 * @description Deal 1 Cryo damage and summon a Frost Lantern.
 */
define skill {
  id 900102 as ColdBeacon;
  skillType elemental;
  cost DiceType.Cryo, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Cryo, 1);
  :summon(FrostLantern);
}

/**
 * @name Frost Lantern
 * @description End phase: deal 1 Cryo damage. 3 uses; summoning it again adds 3, up to 5.
 */
define summon {
  id 900111 as FrostLantern;
  hint DamageType.Cryo, 1;
  on endPhase {
    usage 3 { append 5 };
    :damage(DamageType.Cryo, 1);
  }
}

/**
 * @name Long Night
 * @description Deal 4 Cryo damage and leave the target Snowblind.
 */
define skill {
  id 900103 as LongNight;
  skillType burst;
  cost DiceType.Cryo, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Cryo, 4);
  :characterStatus(Snowblind, $.opp.active);
}

/**
 * @name Snowblind
 * @description This character cannot use skills until the round ends.
 */
define status {
  id 900112 as Snowblind;
  oneDuration;
  tags disableSkill;
}

/**
 * @name Trimmed Wick
 * @description Talent of Maren, who must be active: she uses Cold Beacon at once. Your Frost
 * Lantern deals 1 more damage.
 */
define card {
  id 900121 as TrimmedWick;
  cost DiceType.Cryo, 2;
  cost DiceType.Void, 2;
  talent Maren {
    on staged {
      :useSkill(ColdBeacon);
    }
    on increaseDamage {
      listenTo samePlayer;
      when :( :e.source.definition.id === FrostLantern );
      :e.increaseDamage(1);
    }
  }
}
