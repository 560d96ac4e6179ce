// The generals of Wu.

import { isMan } from "./people.gts";

/** @name Sun Quan */
define general sunquan {
  pack standard;
  kingdom wu;
  health 4;
  skills zhiheng, jiuyuan;
}

/**
 * Once in a play phase: discard any of your cards, and draw as many.
 * @name Balance
 */
define skill zhiheng {
  animation drawcard;
  limit phase, 1;
  active {
    cards 1, Infinity;
    cardFilter :( :player.canDiscard(:card) );
    :player.discard(:cards);
    :player.draw(:cards.length);
  }
}

/**
 * As the lord, you recover 1 more from the Peach of another player of Wu.
 * @name Relief
 */
define skill jiuyuan {
  lord;
  compulsory;
  animation support;
  on preHpRecover {
    ofCard peach;
    when :( :e.source?.kingdom === "wu" && :e.source !== :player );
    :e.add(1);
  }
}

/** @name Gan Ning */
define general ganning {
  pack standard;
  kingdom wu;
  health 4;
  skills qixi;
}

/**
 * Any black card of yours makes a Dismantlement.
 * @name Ambush
 */
define skill qixi {
  animation control;
  viewAs dismantlement {
    cards 1;
    cardFilter :( :card.color === Color.Black );
  }
}

/** @name Lü Meng */
define general lvmeng {
  pack standard;
  kingdom wu;
  health 4;
  skills keji;
}

/**
 * If you have neither used nor played a Slash in your play phase, you may skip your discard phase.
 * @name Restraint
 */
define skill keji {
  animation defensive;
  on phaseChanging {
    phase discard;
    when :( !:e.isOver() && :player.mark("keji_broken-turn") === 0 );
    :e.skip();
  }
  on cardUsing {
    refresh;
    ofCard slash;
    if (:player.phase === Phase.Play) :player.setMark("keji_broken-turn", 1);
  }
  on cardResponding {
    refresh;
    ofCard slash;
    if (:player.phase === Phase.Play) :player.setMark("keji_broken-turn", 1);
  }
}

/** @name Huang Gai */
define general huanggai {
  pack standard;
  kingdom wu;
  health 4;
  skills kurou;
}

/**
 * In your play phase: lose 1 hit point, and draw two cards.
 * @name Self-Sacrifice
 */
define skill kurou {
  animation drawcard;
  active {
    :player.loseHealth(1);
    :player.draw(2);
  }
}

/** @name Zhou Yu */
define general zhouyu {
  pack standard;
  kingdom wu;
  health 3;
  skills yingzi, fanjian;
}

/**
 * You may draw one more card in your draw phase.
 * @name Dashing
 */
define skill yingzi {
  animation drawcard;
  on drawNCards { :e.add(1); }
}

/**
 * Once in a play phase: a player names a suit and takes one of your hand cards. A wrong guess deals 1 damage.
 * @name Sow Discord
 */
define skill fanjian {
  animation offensive;
  limit phase, 1;
  active {
    when :( :player.hand.length > 0 );
    targets 1;
    targetFilter :( :target !== :player );
    const guess = SUITS[:target.chooseOption(["spade", "heart", "club", "diamond"])];
    const card = :target.chooseCards(:player.hand).at(0);
    if (!card) return;
    :target.take(card);
    :target.show(card);
    if (card.suit !== guess) :damage(DamageType.Physical, 1);
  }
}

const SUITS = { spade: Suit.Spade, heart: Suit.Heart, club: Suit.Club, diamond: Suit.Diamond };

/** @name Da Qiao */
define general daqiao {
  pack standard;
  kingdom wu;
  gender female;
  health 3;
  skills guose, liuli;
}

/**
 * Any diamond of yours makes an Indulgence.
 * @name Peerless Beauty
 */
define skill guose {
  animation control;
  viewAs indulgence {
    cards 1;
    cardFilter :( :card.suit === Suit.Diamond );
  }
}

/**
 * When a Slash is aimed at you, you may discard a card to pass it to a third player in your attack range.
 * @name Sidestep
 */
define skill liuli {
  animation defensive;
  on targetConfirming {
    ofCard slash;
    when :( !:e.isCancelled() && standIns(:e, undefined).length > 0 && :player.cards.length > 0 );
    cost :{
      const spare = :player.cards.filter((card) => card.area === Area.Hand || standIns(:e, card).length > 0);
      const price = :player.chooseDiscards(spare, { optional: true }).at(0);
      return price && :keep([price, :player.choosePlayers(standIns(:e, price))[0]]);
    };
    const [price, standIn] = :kept;
    :player.discard(price);
    :e.cancel();
    :e.addTarget(standIn);
  }
}

/** Those to whom a Slash's target could pass it, after giving up a card. */
function standIns(aim: Aim, price: Card | undefined) {
  const { source, target, card } = aim;
  const near = target.others.filter((other) => other !== source && target.reaches(other, price));
  return near.filter((other) => !other.isSafeFrom(card, source));
}

/** @name Lu Xun */
define general luxun {
  pack standard;
  kingdom wu;
  health 3;
  skills qianxun, lianying;
}

/**
 * No Snatch or Indulgence can be aimed at you.
 * @name Modesty
 */
define skill qianxun {
  compulsory;
  modifier cannotBeTargeted { ofCard snatch, indulgence; }
}

/**
 * When you lose your last hand card, you may draw one.
 * @name Linked Camps
 */
define skill lianying {
  animation drawcard;
  on afterCardsMove {
    losing hand;
    when :( :player.hand.length === 0 );
    :player.draw(1);
  }
}

/** @name Sun Shangxiang */
define general sunshangxiang {
  pack standard;
  kingdom wu;
  gender female;
  health 3;
  skills xiaoji, jieyin;
}

/**
 * For each piece of equipment that you lose, you may draw two cards.
 * @name Warrior Princess
 */
define skill xiaoji {
  animation drawcard;
  on afterCardsMove {
    losing equip;
    times :( :e.lost(:player, Area.Equip).length );
    :player.draw(2);
  }
}

/**
 * Once in a play phase: discard two hand cards, and you and a wounded man each recover 1.
 * @name Marriage
 */
define skill jieyin {
  animation support;
  limit phase, 1;
  active {
    when :( :player.hand.length > 1 && :player.others.some((other) => other.isWounded() && isMan(other)) );
    cards 2;
    cardFilter :( :card.area === Area.Hand && :player.canDiscard(:card) );
    targets 1;
    targetFilter :( :target !== :player && :target.isWounded() && isMan(:target) );
    :player.discard(:cards);
    :heal(1, [:player, :target]);
  }
}
