// The weapons, armour and horses of the standard deck.

/**
 * You may use any number of Slashes.
 * @name Crossbow
 */
define card crossbow {
  kind weapon;
  copies standard_cards, club, 1;
  copies standard_cards, diamond, 1;
  range 1;
}

/** @name Crossbow */
define skill "#crossbow_skill" {
  equipment crossbow;
  compulsory;
  modifier unlimitedUses { ofCard slash; }
}

/**
 * Your Slashes ignore armour.
 * @name Blue Steel Sword
 */
define card qinggang_sword {
  kind weapon;
  copies standard_cards, spade, 6;
  range 2;
}

/** @name Blue Steel Sword */
define skill "#qinggang_sword_skill" {
  equipment qinggang_sword;
  compulsory;
  on targetSpecified {
    ofCard slash;
    :e.voidArmor();
  }
}

/**
 * Instead of your Slash's damage, you may discard two of the victim's cards, one at a time.
 * @name Ice Sword
 */
define card ice_sword {
  kind weapon;
  copies standard_cards, spade, 2;
  range 2;
}

/** @name Ice Sword */
define skill "#ice_sword_skill" {
  equipment ice_sword;
  on determineDamageCaused {
    ofCard slash;
    when :( :e.isByUser() && :e.target.cards.length > 0 );
    :e.prevent();
    :discard(:player.chooseCards(:e.target.cards));
    :discard(:player.chooseCards(:e.target.cards));
  }
}

/**
 * When you Slash somebody of the other sex, you may have them discard a hand card or let you draw one.
 * @name Twin Swords
 */
define card double_swords {
  kind weapon;
  copies standard_cards, spade, 2;
  range 2;
}

/** @name Twin Swords */
define skill "#double_swords_skill" {
  equipment double_swords;
  on targetSpecified {
    ofCard slash;
    when :( :player.gender !== Gender.Agender && :e.target.gender !== Gender.Agender );
    when :( :player.gender !== :e.target.gender || :player.gender === Gender.Bigender );
    const paid = :e.target.chooseDiscards(:e.target.hand, { optional: true });
    if (paid.length > 0) {
      :e.target.discard(paid);
    } else {
      :player.draw(1);
    }
  }
}

/**
 * When your Slash is dodged, you may use another on the same player.
 * @name Dragon Blade
 */
define card blade {
  kind weapon;
  copies standard_cards, spade, 5;
  range 3;
}

/** @name Dragon Blade */
define skill "#blade_skill" {
  equipment blade;
  on cardEffectCancelledOut {
    ofCard slash;
    when :( :e.target.isAlive() );
    cost :( :keep(:player.askToUse("slash", { onto: :e.target, anyDistance: true })) );
    :use(:kept);
  }
}

/**
 * Any two of your hand cards make a Slash.
 * @name Serpent Spear
 */
define card spear {
  kind weapon;
  copies standard_cards, spade, 12;
  range 3;
}

/** @name Serpent Spear */
define skill "spear_skill&" {
  equipment spear;
  viewAs slash {
    cards 2;
    inPlay :( :player.hand.length > 1 );
    inAnswer :( :player.hand.length > 1 );
    cardFilter :( :card.area === Area.Hand );
  }
}

/**
 * When your Slash is dodged, you may discard two other cards to have it hit anyway.
 * @name Stone Axe
 */
define card axe {
  kind weapon;
  copies standard_cards, diamond, 5;
  range 3;
}

/** @name Stone Axe */
define skill "#axe_skill" {
  equipment axe;
  on cardEffectCancelledOut {
    ofCard slash;
    when :( :e.target.isAlive() && :player.cards.length > 1 );
    cost :{
      const spare = :player.cards.filter((card) => card.area === Area.Hand || !card.is("axe"));
      return :keep(:player.chooseDiscards(spare, { min: 2, optional: true }));
    };
    :player.discard(:kept);
    :e.restore();
  }
}

/**
 * A Slash that empties your hand may have two more targets.
 * @name Sky Halberd
 */
define card halberd {
  kind weapon;
  copies standard_cards, diamond, 12;
  range 4;
}

/** @name Sky Halberd */
define skill "#halberd_skill" {
  equipment halberd;
  modifier extraTargets, :{
    const size = :player.hand.length;
    const isLast = size > 0 && size <= :card.parts.length && :player.hand.every((held) => :card.parts.includes(held));
    return isLast ? 2 : 0;
  } { ofCard slash; }
}

const isHorse = (card: Card) => card.subtype === Subtype.DefensiveRide || card.subtype === Subtype.OffensiveRide;

/**
 * When your Slash deals damage, you may discard one of the victim's horses.
 * @name Kylin Bow
 */
define card kylin_bow {
  kind weapon;
  copies standard_cards, heart, 5;
  range 5;
}

/** @name Kylin Bow */
define skill "#kylin_bow_skill" {
  equipment kylin_bow;
  on damageCaused {
    ofCard slash;
    when :( :e.isByUser() && :e.target.equipment.some(isHorse) );
    :discard(:player.chooseCards(:e.target.equipment.filter(isHorse)));
  }
}

/**
 * When you need a Jink, you may judge: a red card stands for one.
 * @name Eight Trigrams
 */
define card eight_diagram {
  kind armor;
  copies standard_cards, spade, 2;
  copies standard_cards, club, 2;
}

/** @name Eight Trigrams */
define skill "#eight_diagram_skill" {
  equipment eight_diagram;
  defineSnippet divine {
    if (!:judge(:player, ".|.|red").matches()) return false;
    :e.supply(:makeCard("jink"));
    return true;
  }
  on askForCardUse {
    when :( :e.wants("jink") );
    return :callSnippet.divine(:e);
  }
  on askForCardResponse {
    when :( :e.wants("jink") );
    return :callSnippet.divine(:e);
  }
}

/**
 * Black Slashes have no effect on you.
 * @name King's Shield
 */
define card nioh_shield {
  kind armor;
  copies standard_cards, club, 2;
}

/** @name King's Shield */
define skill "#nioh_shield_skill" {
  equipment nioh_shield;
  compulsory;
  on preCardEffect {
    listenTo all;
    ofCard slash;
    when :( :e.target === :player && :card.color === Color.Black );
    :e.nullify();
  }
}

/**
 * Others are one step further from its rider.
 * @name Hex Mark
 */
define card dilu {
  kind defensiveRide;
  copies standard_cards, club, 5;
}

/** @name Hex Mark */
define skill "#dilu_skill" {
  equipment dilu;
  compulsory;
  modifier incomingDistance, 1;
}

/**
 * Others are one step further from its rider.
 * @name Shadowless
 */
define card jueying {
  kind defensiveRide;
  copies standard_cards, spade, 5;
}

/** @name Shadowless */
define skill "#jueying_skill" {
  equipment jueying;
  compulsory;
  modifier incomingDistance, 1;
}

/**
 * Others are one step further from its rider.
 * @name Flying Lightning
 */
define card zhuahuangfeidian {
  kind defensiveRide;
  copies standard_cards, heart, 13;
}

/** @name Flying Lightning */
define skill "#zhuahuangfeidian_skill" {
  equipment zhuahuangfeidian;
  compulsory;
  modifier incomingDistance, 1;
}

/**
 * Its rider is one step nearer to others.
 * @name Red Hare
 */
define card chitu {
  kind offensiveRide;
  copies standard_cards, heart, 5;
}

/** @name Red Hare */
define skill "#chitu_skill" {
  equipment chitu;
  compulsory;
  modifier outgoingDistance, -1;
}

/**
 * Its rider is one step nearer to others.
 * @name Ferghana Horse
 */
define card dayuan {
  kind offensiveRide;
  copies standard_cards, spade, 13;
}

/** @name Ferghana Horse */
define skill "#dayuan_skill" {
  equipment dayuan;
  compulsory;
  modifier outgoingDistance, -1;
}

/**
 * Its rider is one step nearer to others.
 * @name Purple Stallion
 */
define card zixing {
  kind offensiveRide;
  copies standard_cards, diamond, 13;
}

/** @name Purple Stallion */
define skill "#zixing_skill" {
  equipment zixing;
  compulsory;
  modifier outgoingDistance, -1;
}
