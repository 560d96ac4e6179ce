// The entities that the rules create by id. Each stands in only where no pack defines that id.

/**
 * @name Frozen
 * @description This character cannot use skills this round. Physical or pyro damage deals 2 more and ends this.
 */
define status {
  id 106 as Frozen;
  tags disableSkill;
  oneDuration;
  on increaseDamaged {
    when :( :e.type === DamageType.Physical || :e.type === DamageType.Pyro );
    :e.increaseDamage(2);
    :dispose();
  }
}

/**
 * @name Crystal Shard
 * @description Shields your active character from 1 damage. Stacks to 2.
 */
define combatStatus {
  id 111 as CrystalShard;
  shield 1, 2;
}

/**
 * @name Wildfire
 * @description End phase: deal 1 pyro damage. 1 use, which stacks to 2.
 */
define summon {
  id 115 as Wildfire;
  hint DamageType.Pyro, 1;
  on endPhase {
    usage 1 { append 2 };
    :damage(DamageType.Pyro, 1);
  }
}

const hitsActiveWith = (damage, first, second) =>
  (damage.type === first || damage.type === second) && damage.target.isActive() && damage.target.variables.alive;

/**
 * @name Swollen Seed
 * @description Your next pyro or electro damage to the opposing active character deals 2 more.
 */
define combatStatus {
  id 116 as SwollenSeed;
  once increaseDamage {
    when :( hitsActiveWith(:e, DamageType.Pyro, DamageType.Electro) );
    :e.increaseDamage(2);
  }
}

/**
 * @name Charged Thicket
 * @description Your electro or dendro damage to the opposing active character deals 1 more. 2 uses.
 */
define combatStatus {
  id 117 as ChargedThicket;
  on increaseDamage {
    when :( hitsActiveWith(:e, DamageType.Electro, DamageType.Dendro) );
    usage 2;
    :e.increaseDamage(1);
  }
}

/**
 * @name Journey's End
 * @description Your side has finished an adventure.
 */
define combatStatus {
  id 171 as JourneysEnd;
}

/**
 * @name Surcharge
 * @description This card costs 1 more for each layer.
 */
define attachment {
  id 201 as Surcharge;
  variable layer, 1 { append };
  addCost ((state, surcharge) => surcharge.variables.layer);
}

/**
 * @name Discount
 * @description This card costs 1 less for each layer.
 */
define attachment {
  id 202 as Discount;
  variable layer, 1 { append };
  deductCost ((state, discount) => discount.variables.layer);
}

/**
 * @name Moonlit Storm
 * @description End phase: deal 2 electro damage. 1 use, which stacks.
 */
define summon {
  id 205 as MoonlitStorm;
  hint DamageType.Electro, 2;
  on endPhase {
    usage 1 { append };
    :damage(DamageType.Electro, 2);
  }
}

/**
 * @name Empowered
 * @description Any dice pay for this card, and tuning it gives an omni die.
 */
define attachment {
  id 206 as Empowered;
  changeTuningTarget DiceType.Omni;
  changeCostType DiceType.Void;
}

/**
 * @name Moonstone
 * @description Deal 2 geo damage.
 */
define card {
  id 211 as Moonstone;
  cost DiceType.Geo, 2;
  :damage(DamageType.Geo, 2);
}

/**
 * @name Well Fed
 * @description This character cannot eat again this round.
 */
define status {
  id 303300 as WellFed;
  oneDuration;
}
