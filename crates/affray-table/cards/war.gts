// The kinds of card that the manoeuvring set adds: fire, thunder, drink and chains.

/**
 * Once in a play phase: deal 1 thunder damage to a player in your attack range.
 * @name Thunder Slash
 */
define card thunder__slash {
  kind basic;
  copies maneuvering, club, 5, 6, 7, 8;
  copies maneuvering, spade, 4, 5, 6, 7, 8;
  harmful;
  limit phase, 1;
  targets 1;
  reach attackRange;
  sparesUser;
  :damage(DamageType.Thunder, 1);
}

/**
 * Once in a play phase: deal 1 fire damage to a player in your attack range.
 * @name Fire Slash
 */
define card fire__slash {
  kind basic;
  copies maneuvering, heart, 4, 7, 10;
  copies maneuvering, diamond, 4, 5;
  harmful;
  limit phase, 1;
  targets 1;
  reach attackRange;
  sparesUser;
  :damage(DamageType.Fire, 1);
}

/**
 * Once in a turn: your next Slash in it deals 1 more. While you are dying: recover 1.
 * @name Analeptic
 */
define card analeptic {
  kind basic;
  copies maneuvering, spade, 3, 9;
  copies maneuvering, club, 3, 9;
  copies maneuvering, diamond, 9;
  limit turn, 1;
  declared :{ if (:e.isRescue()) :e.waiveCount(); };
  on preCardUse {
    ofCard slash;
    when :( :player.drank > 0 );
    :e.increaseDamage(:player.drank);
    :player.setDrank(0);
  }
  on turnEnd {
    refresh late;
    for (const player of :living) player.setDrank(0);
  }
  if (:e.use?.isRescue()) {
    :heal(1, :target);
  } else {
    :target.setDrank(:target.drank + 1);
  }
}

/**
 * Chain or free one or two players. It can be recast instead.
 * @name Iron Chain
 */
define card iron_chain {
  kind trick;
  copies maneuvering, spade, 11, 12;
  copies maneuvering, club, 10, 11, 12, 13;
  targets 1, 2;
  otherUse recast;
  :target.setChained(!:target.isChained());
}

/**
 * Put the card in the discard pile, and draw one.
 * @name Recast
 */
define skill recast {
  active { :player.recast(:cards); }
}

/**
 * A player shows a hand card. You may discard one of its suit to deal that player 1 fire damage.
 * @name Fire Attack
 */
define card fire_attack {
  kind trick;
  copies maneuvering, heart, 2, 3;
  copies maneuvering, diamond, 12;
  harmful;
  targets 1;
  suits :( :target.hand.length > (:card.area === Area.Hand && :target === :player ? :card.parts.length : 0) );
  const shown = :target.chooseCards(:target.hand).at(0);
  if (!shown) return;
  :target.show(shown);
  const fuel = :player.chooseDiscards(:player.hand.filter((card) => card.suit === shown.suit), { optional: true });
  if (fuel.length === 0) return;
  :player.discard(fuel);
  :damage(DamageType.Fire, 1);
}

/**
 * Delayed, before a player at distance 1, who skips the draw phase unless the judgement is a club.
 * @name Supply Shortage
 */
define card supply_shortage {
  kind delayedTrick;
  copies maneuvering, spade, 10;
  copies maneuvering, club, 4;
  targets 1;
  reach 1;
  sparesUser;
  if (:judge(:target, ".|.|^club").matches()) :skipPhase(Phase.Draw);
}

/**
 * Your Slash deals 1 more to a player with an empty hand.
 * @name Ancient Scimitar
 */
define card guding_blade {
  kind weapon;
  copies maneuvering, spade, 1;
  range 2;
}

/** @name Ancient Scimitar */
define skill "#guding_blade_skill" {
  equipment guding_blade;
  compulsory;
  on damageCaused {
    ofCard slash;
    when :( :e.isByUser() && :e.target.hand.length === 0 );
    :e.increaseDamage(1);
  }
}

/**
 * You may turn a plain Slash of yours into a Fire Slash.
 * @name Vermilion Fan
 */
define card fan {
  kind weapon;
  copies maneuvering, diamond, 1;
  range 4;
}

/** @name Vermilion Fan */
define skill "#fan_skill" {
  equipment fan;
  on afterCardUseDeclared {
    ofCard slash;
    when :( :card.key === "slash" );
    :e.changeCard(:makeCard("fire__slash", :card));
  }
}

/**
 * Plain Slashes, Savage Assault and Archery Attack have no effect on you. Fire deals you 1 more.
 * @name Rattan Armour
 */
define card vine {
  kind armor;
  copies maneuvering, spade, 2;
  copies maneuvering, club, 2;
}

/** @name Rattan Armour */
define skill "#vine_skill" {
  equipment vine;
  compulsory;
  on preCardEffect {
    listenTo all;
    ofCard slash, savage_assault, archery_attack;
    when :( :e.target === :player && (:card.key === "slash" || !:card.is("slash")) );
    :e.nullify();
  }
  on damageInflicted {
    when :( :e.type === DamageType.Fire );
    :e.increaseDamage(1);
  }
}

/**
 * You take at most 1 damage at a time. When you lose this armour, recover 1.
 * @name Silver Lion
 */
define card silver_lion {
  kind armor;
  copies maneuvering, club, 1;
}

/** @name Silver Lion */
define skill "#silver_lion_skill" {
  equipment silver_lion;
  compulsory;
  on determineDamageInflicted {
    when :( :e.value > 1 );
    :e.decreaseDamage(:e.value - 1);
  }
  on selfDispose {
    when :( :player.mark("mark__armor_nullified") === 0 );
    :player.heal(1);
  }
}

/**
 * Others are one step further from its rider.
 * @name Chestnut
 */
define card hualiu {
  kind defensiveRide;
  copies maneuvering, diamond, 13;
}

/** @name Chestnut */
define skill "#hualiu_skill" {
  equipment hualiu;
  compulsory;
  modifier incomingDistance, 1;
}
