// `food` makes a card target one of your characters who has not eaten this round.

/**
 * @name Field Rations
 * @description Food. Heal an injured character by 1, or by 2 if they are on standby.
 */
define card {
  id 910401 as FieldRations;
  cost DiceType.Void, 1;
  food { injuredOnly };
  const diner = :e.targets[0];
  :heal(diner.isActive() ? 1 : 2, diner);
}

/**
 * @name Pepper Chowder
 * @description Food. A character gains Fire in the Belly.
 */
define card {
  id 910402 as PepperChowder;
  cost DiceType.Void, 1;
  food;
  :characterStatus(FireInTheBelly, :e.targets[0]);
}

/**
 * @name Fire in the Belly
 * @description This character's next skill damage is 2 higher. Lasts 2 rounds.
 */
define status {
  id 910412 as FireInTheBelly;
  duration 2;
  once increaseSkillDamage {
    :e.increaseDamage(2);
  }
}

/**
 * @name Ship's Biscuit
 * @description Food. A character gains a Biscuit Breastplate.
 */
define card {
  id 910403 as ShipsBiscuit;
  cost DiceType.Void, 1;
  food;
  :characterStatus(BiscuitBreastplate, :e.targets[0]);
}

/**
 * @name Biscuit Breastplate
 * @description Shields this character from 2 damage. Lasts 2 rounds.
 */
define status {
  id 910413 as BiscuitBreastplate;
  duration 2;
  shield 2;
}

/**
 * @name Jellied Eels
 * @description Food. A character gains 2 energy and takes 1 piercing damage.
 */
define card {
  id 910404 as JelliedEels;
  cost DiceType.Void, 1;
  food;
  const diner = :e.targets[0];
  :gainEnergy(2, diner);
  :damage(DamageType.Piercing, 1, diner);
}
