// The basic cards of the standard deck.

/**
 * Once in a play phase: deal 1 damage to a player in your attack range.
 * @name Slash
 */
define card slash {
  kind basic;
  copies standard_cards, spade, 7, 8, 8, 9, 9, 10, 10;
  copies standard_cards, club, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11;
  copies standard_cards, heart, 10, 10, 11;
  copies standard_cards, diamond, 6, 7, 8, 9, 10, 13;
  harmful;
  limit phase, 1;
  targets 1;
  reach attackRange;
  sparesUser;
  :damage(DamageType.Physical, 1);
}

/**
 * Cancel a Slash that is aimed at you.
 * @name Jink
 */
define card jink {
  kind basic;
  copies standard_cards, heart, 2, 2, 13;
  copies standard_cards, diamond, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11;
  copies maneuvering, heart, 8, 9, 11, 12;
  copies maneuvering, diamond, 6, 7, 8, 10, 11;
  passive;
  :e.answers?.cancel();
}

/**
 * Recover 1, or let a dying player recover 1.
 * @name Peach
 */
define card peach {
  kind basic;
  copies standard_cards, heart, 3, 4, 6, 7, 8, 9, 12;
  copies standard_cards, diamond, 12;
  copies maneuvering, heart, 5, 6;
  copies maneuvering, diamond, 2, 3;
  suits :( :target.isWounded() );
  :heal(1, :target);
}
