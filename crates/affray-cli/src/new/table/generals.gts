// A pack for `table` lies over the starter pack, so the standard cards and generals are there too.

/** @name The Ferryman */
define general ferryman {
  kingdom wu;
  health 4;
  skills toll;
}

/**
 * After you take damage, you may draw a card.
 * @name Toll
 */
define skill toll {
  on damaged {
    :player.draw(1);
  }
}

/** @name The Beekeeper */
define general beekeeper {
  kingdom shu;
  gender female;
  health 3;
  skills swarm;
}

/**
 * Once in a play phase: discard a card, and deal 1 damage to another player.
 * @name Swarm
 */
define skill swarm {
  limit phase, 1;
  active {
    cards 1;
    cardFilter :( :player.canDiscard(:card) );
    targets 1;
    targetFilter :( :target !== :player );
    :player.discard(:cards);
    :damage(DamageType.Physical, 1, :target);
  }
}
