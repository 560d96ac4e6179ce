/**
 * @name Brass Compass
 * @description Artifact. Roll phase: if the wearer is active, 3 of your dice show their element.
 */
define card {
  id 910201 as BrassCompass;
  cost DiceType.Void, 1;
  artifact {
    on roll {
      when :( :self.master.isActive() );
      :e.fixDice(:self.master.element(), 3);
    }
  }
}

/**
 * @name Oilskin Coat
 * @description Artifact. The wearer takes 1 less damage from hits of 3 or more. 3 uses.
 */
define card {
  id 910202 as OilskinCoat;
  cost DiceType.Void, 1;
  artifact {
    on decreaseDamaged {
      when :( :e.value >= 3 );
      usage 3;
      :e.decreaseDamage(1);
    }
  }
}

/**
 * @name Urchin Brooch
 * @description Artifact. Once a round, after the wearer takes damage while active, deal 1 piercing
 * damage to the active enemy.
 */
define card {
  id 910203 as UrchinBrooch;
  cost DiceType.Void, 2;
  artifact {
    on damaged {
      when :( :self.master.isActive() );
      usage perRound, 1;
      :damage(DamageType.Piercing, 1, $.opp.active);
    }
  }
}

/**
 * @name Cork Jacket
 * @description Artifact. When the wearer would be defeated, they stay up with 2 health and lose
 * this card.
 */
define card {
  id 910204 as CorkJacket;
  cost DiceType.Aligned, 3;
  artifact {
    on beforeDefeated {
      :immune(2);
      :dispose();
    }
  }
}
