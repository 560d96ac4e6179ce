// A card is a fast action, after which you act again, unless it has the tag `action`.

/**
 * @name Signal Flare
 * @description Combat action. Deal 2 Pyro damage.
 */
define card {
  id 910601 as SignalFlare;
  cost DiceType.Void, 3;
  tags action;
  :damage(DamageType.Pyro, 2);
}

/**
 * @name Hailstorm
 * @description Combat action. Deal 1 Cryo damage to every enemy.
 */
define card {
  id 910602 as Hailstorm;
  cost DiceType.Void, 3;
  tags action;
  :damage(DamageType.Cryo, 1, $.opp.character);
}

/**
 * @name Cloudburst
 * @description Apply Hydro to every enemy.
 */
define card {
  id 910603 as Cloudburst;
  cost DiceType.Void, 2;
  :apply(DamageType.Hydro, $.opp.character);
}

/**
 * @name Undertow
 * @description Combat action. Deal 2 piercing damage to an enemy on standby.
 */
define card {
  id 910604 as Undertow;
  cost DiceType.Void, 2;
  tags action;
  addTarget $.opp.standby;
  :damage(DamageType.Piercing, 2, :e.targets[0]);
}

/**
 * @name All Hands
 * @description Combat action. Deal 1 Physical damage for each of your characters still standing.
 */
define card {
  id 910605 as AllHands;
  cost DiceType.Void, 3;
  tags action;
  :damage(DamageType.Physical, :queryAll($.my.character).length);
}

/**
 * @name Second Shift
 * @description One of your summons gains 2 uses.
 */
define card {
  id 910606 as SecondShift;
  cost DiceType.Void, 2;
  addTarget $.my.summon;
  :e.targets[0].addVariable("usage", 2);
}

/**
 * @name Salvage Rights
 * @description Draw a card, and one more for each defeated character of yours.
 */
define card {
  id 910607 as SalvageRights;
  :drawCards(1 + :queryAll($.my.character.onlyDefeated).length);
}

/**
 * @name Sea Shanty
 * @description Playable if you have fewer dice than your opponent. Gain 2 dice of your active
 * character's element.
 */
define card {
  id 910608 as SeaShanty;
  filter :( :player.dice.length < :oppPlayer.dice.length );
  const singer = :query($.my.active);
  if (singer) {
    :generateDice(singer.element(), 2);
  }
}

/**
 * @name Call the Gulls
 * @description Summon a Mob of Gulls.
 */
define card {
  id 910609 as CallTheGulls;
  cost DiceType.Void, 2;
  :summon(MobOfGulls);
}

/**
 * @name Mob of Gulls
 * @description End phase: deal 1 piercing damage to the least injured enemy. 3 uses; summoning it
 * again adds 3. When it leaves, draw a card.
 */
define summon {
  id 910619 as MobOfGulls;
  hint DamageType.Physical, 1;
  on endPhase {
    usage 3 { append };
    :damage(DamageType.Piercing, 1, $.macros.oppLeastInjured);
  }
  on selfDispose {
    :drawCards(1);
  }
}
