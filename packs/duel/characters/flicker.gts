/**
 * @name Flicker the Wisp
 * @description A light over the marsh that is always a little further on.
 */
define character {
  id 900900 as Flicker;
  tags electro, catalyst;
  health 8;
  energy 2;
  skills Glimmer, LeadAstray, MarshLightning, NeverQuiteThere;
}

/**
 * @name Glimmer
 * @description Deal 1 Electro damage.
 */
define skill {
  id 900901 as Glimmer;
  skillType normal;
  cost DiceType.Void, 2;
  :damage(DamageType.Electro, 1);
}

/**
 * @name Lead Astray
 * @description Deal 3 Electro damage. A random card in your opponent's hand is Mislaid.
 */
define skill {
  id 900902 as LeadAstray;
  skillType elemental;
  cost DiceType.Electro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Electro, 3);
  if (:oppPlayer.hands.length > 0) {
    :attach(Mislaid, :random(:oppPlayer.hands));
  }
}

/**
 * @name Mislaid
 * @description This card costs 1 more die and cannot be used for tuning.
 */
define attachment {
  id 900911 as Mislaid;
  addCost (() => 1);
  disableTuning;
}

/**
 * @name Marsh Lightning
 * @description Deal 3 Electro damage, and 2 piercing damage to the enemy with the most health.
 */
define skill {
  id 900903 as MarshLightning;
  skillType burst;
  cost DiceType.Electro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Electro, 3);
  :damage(DamageType.Piercing, 2, $.macros.oppMaxHealth);
}

/**
 * @name Never Quite There
 * @description Passive: after Flicker uses Lead Astray, it leaves an Afterimage.
 */
define skill {
  id 900904 as NeverQuiteThere;
  skillType passive {
    on useSkill {
      when :( :e.skill.definition.id === LeadAstray );
      :characterStatus(Afterimage);
    }
  }
}

/**
 * @name Afterimage
 * @description The next hit on this character deals 2 less damage.
 */
define status {
  id 900912 as Afterimage;
  tags barrier;
  once decreaseDamaged {
    when :( :e.value > 0 );
    :e.decreaseDamage(2);
  }
}
