// The tricks of the standard deck.

/**
 * Discard one card from any of another player's areas.
 * @name Dismantlement
 */
define card dismantlement {
  kind trick;
  copies standard_cards, spade, 3, 4, 12;
  copies standard_cards, club, 3, 4;
  copies standard_cards, heart, 12;
  targets 1;
  sparesUser;
  suits :( :target.allCards.length > 0 );
  :discard(:player.chooseCards(:target.allCards));
}

/**
 * Take one card from any area of a player at distance 1.
 * @name Snatch
 */
define card snatch {
  kind trick;
  copies standard_cards, spade, 3, 4, 11;
  copies standard_cards, diamond, 3, 4;
  targets 1;
  reach 1;
  sparesUser;
  suits :( :target.allCards.length > 0 );
  :player.take(:player.chooseCards(:target.allCards));
}

/**
 * The target and you play Slashes by turns. Whoever stops first takes 1 damage from the other.
 * @name Duel
 */
define card duel {
  kind trick;
  copies standard_cards, spade, 1;
  copies standard_cards, club, 1;
  copies standard_cards, diamond, 1;
  harmful;
  targets 1;
  sparesUser;
  let defender = :target;
  let attacker = :player;
  while (defender.isAlive()) {
    for (let left = :e.answersNeeded(defender); left > 0; left--) {
      if (!defender.askToRespond("slash")) {
        :damage(DamageType.Physical, 1, defender, { source: attacker });
        return;
      }
    }
    const next = attacker;
    attacker = defender;
    defender = next;
  }
}

/**
 * An armed player uses a Slash on somebody in reach whom you name, or else hands you the weapon.
 * @name Collateral
 */
define card collateral {
  kind trick;
  copies standard_cards, club, 12, 13;
  sparesUser;
  suits :( :target.equipped(Subtype.Weapon) );
  companion :( :targets.at(-1).reaches(:target) );
  const victim = :e.companion;
  const slash = victim?.isAlive() ? :target.askToUse("slash", { onto: victim }) : undefined;
  if (slash) {
    :use(slash);
  } else {
    :player.receive(:target.equipped(Subtype.Weapon));
  }
}

/**
 * Draw two cards.
 * @name Ex Nihilo
 */
define card ex_nihilo {
  kind trick;
  copies standard_cards, heart, 7, 8, 9, 11;
  :target.draw(2);
}

/**
 * Cancel a trick's effect on one player, or another Nullification.
 * @name Nullification
 */
define card nullification {
  kind trick;
  copies standard_cards, spade, 11;
  copies standard_cards, club, 12, 13;
  copies standard_cards, diamond, 12;
  copies maneuvering, heart, 1, 13;
  copies maneuvering, spade, 13;
  passive;
  :e.answers?.cancel();
}

/**
 * Each other player plays a Slash or takes 1 damage.
 * @name Savage Assault
 */
define card savage_assault {
  kind trick;
  copies standard_cards, spade, 7, 13;
  copies standard_cards, club, 7;
  harmful;
  forAll;
  sparesUser;
  for (let left = :e.answersNeeded(:target); left > 0; left--) {
    if (!:target.askToRespond("slash")) {
      :damage(DamageType.Physical, 1);
      return;
    }
  }
}

/**
 * Each other player plays a Jink or takes 1 damage.
 * @name Archery Attack
 */
define card archery_attack {
  kind trick;
  copies standard_cards, heart, 1;
  harmful;
  forAll;
  sparesUser;
  for (let left = :e.answersNeeded(:target); left > 0; left--) {
    if (!:target.askToRespond("jink")) {
      :damage(DamageType.Physical, 1);
      return;
    }
  }
}

/**
 * Everyone recovers 1.
 * @name Peach Garden
 */
define card god_salvation {
  kind trick;
  copies standard_cards, heart, 1;
  forAll;
  skipIf :( !:target.isWounded() );
  :heal(1, :target);
}

/** FreeKill packages look for the harvest under this name. */
const HARVEST = "AGFilled";

const stillOut = (cards: Card[]) => cards.filter((card) => card.area === Area.Processing);

/**
 * Lay out a card for each player. Each in turn takes one.
 * @name Harvest
 */
define card amazing_grace {
  kind trick;
  copies standard_cards, heart, 3, 4;
  forAll;
  before :{
    const crop = :peek(:targets.length);
    :e.remember(HARVEST, crop);
    :layOut(crop);
  };
  after :{ :drop(stillOut(:e.remembered(HARVEST))); };
  skipIf :( !:e.use?.remembered(HARVEST).some((card) => card.area === Area.Processing) );
  :target.take(:target.chooseCards(stillOut(:e.use.remembered(HARVEST))));
}

/** Moves a delayed trick on to the next player who can have it. */
function passOn(trick: Card, holder: Player) {
  if (trick.area === Area.Processing) {
    [...holder.others, holder].find((player) => player.isAlive() && !player.isSafeFrom(trick))?.confront(trick);
  }
}

/**
 * Delayed, before you. On a spade from 2 to 9 its holder takes 3 thunder damage; otherwise it moves on.
 * @name Lightning
 */
define card lightning {
  kind delayedTrick;
  copies standard_cards, spade, 1;
  copies standard_cards, heart, 12;
  cancelled :{ passOn(:card, :target); };
  if (:judge(:target, ".|2~9|spade").matches()) {
    :damage(DamageType.Thunder, 3);
  } else {
    passOn(:card, :target);
  }
}

/**
 * Delayed, before another player, who skips the play phase unless the judgement is a heart.
 * @name Indulgence
 */
define card indulgence {
  kind delayedTrick;
  copies standard_cards, spade, 6;
  copies standard_cards, club, 6;
  copies standard_cards, heart, 6;
  targets 1;
  sparesUser;
  if (:judge(:target, ".|.|^heart").matches()) :skipPhase(Phase.Play);
}
