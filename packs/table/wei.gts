// The generals of Wei.

/** @name Cao Cao */
define general caocao {
  pack standard;
  kingdom wei;
  health 4;
  skills jianxiong, hujia;
}

/**
 * After a card damages you, you may take it.
 * @name Opportunist
 */
define skill jianxiong {
  animation masochism;
  on damaged {
    when :( :card?.area === Area.Processing );
    :player.take(:card);
  }
}

/**
 * As the lord, when you need a Jink, you may ask the other players of Wei to play one for you.
 * @name Bodyguards
 */
define skill hujia {
  lord;
  animation defensive;
  defineSnippet call {
    for (const guard of :player.others) {
      const jink = guard.kingdom === "wei" ? guard.askToRespond("jink", { keep: true }) : undefined;
      if (jink) {
        :e.supply(:makeCard("jink", jink));
        return true;
      }
    }
    return false;
  }
  on askForCardUse {
    when :( :e.wants("jink") && :player.others.some((other) => other.kingdom === "wei") );
    return :callSnippet.call(:e);
  }
  on askForCardResponse {
    when :( :e.wants("jink") && :player.others.some((other) => other.kingdom === "wei") );
    return :callSnippet.call(:e);
  }
}

/** @name Sima Yi */
define general simayi {
  pack standard;
  kingdom wei;
  health 3;
  skills guicai, fankui;
}

/**
 * You may replace the card of anyone's judgement with one from your hand.
 * @name Twist of Fate
 */
define skill guicai {
  animation control;
  on askForRetrial {
    listenTo all;
    when :( :player.hand.length > 0 );
    cost :( :keep(:player.chooseCards(:player.hand, { optional: true })) );
    :e.replace(:kept[0]);
  }
}

/**
 * After somebody damages you, you may take one of their cards.
 * @name Reprisal
 */
define skill fankui {
  animation masochism;
  on damaged {
    when :( :e.source?.isAlive() && (:e.source === :player ? :player.equipment.length : :e.source.cards.length) > 0 );
    :player.take(:player.chooseCards(:e.source === :player ? :player.equipment : :e.source.cards));
  }
}

/** @name Xiahou Dun */
define general xiahoudun {
  pack standard;
  kingdom wei;
  health 4;
  skills ganglie;
}

/**
 * After you take damage, you may judge. Unless it is a heart, the source discards two hand cards or takes 1 damage.
 * @name Unyielding
 */
define skill ganglie {
  animation masochism;
  on damaged {
    const source = :e.source;
    if (!:judge(:player, ".|.|^heart").matches() || !source?.isAlive()) return;
    const paid = source.chooseDiscards(source.hand, { min: 2, optional: true });
    if (paid.length > 0) {
      source.discard(paid);
    } else {
      :damage(DamageType.Physical, 1, source);
    }
  }
}

/** @name Zhang Liao */
define general zhangliao {
  pack standard;
  kingdom wei;
  health 4;
  skills tuxi;
}

/**
 * Instead of drawing in your draw phase, you may take a hand card from each of one or two others.
 * @name Raid
 */
define skill tuxi {
  animation control;
  on phaseStart {
    phase draw;
    when :( !:e.isOver() && :player.others.some((other) => other.hand.length > 0) );
    cost :{
      const holders = :player.others.filter((other) => other.hand.length > 0);
      return :keep(:player.choosePlayers(holders, { max: 2, optional: true }));
    };
    :e.end();
    const victims = :kept;
    for (const other of :player.others) {
      if (victims.includes(other)) :player.take(:player.chooseCards(other.hand));
    }
  }
}

/** @name Xu Chu */
define general xuchu {
  pack standard;
  kingdom wei;
  health 4;
  skills luoyi;
}

/**
 * You may draw one card fewer, to have your Slashes and Duels deal 1 more in this turn.
 * @name Bare-Chested
 */
define skill luoyi {
  animation offensive;
  on drawNCards {
    when :( :e.count > 0 );
    :e.add(-1);
  }
  on damageCaused {
    refresh;
    ofCard slash, duel;
    when :( :e.isByUser() && :timesUsed(Scope.Turn) > 0 );
    :e.increaseDamage(1);
  }
}

/** @name Guo Jia */
define general guojia {
  pack standard;
  kingdom wei;
  health 3;
  skills tiandu, yiji;
}

/**
 * You may take the card of your own judgement.
 * @name Heaven's Envy
 */
define skill tiandu {
  animation drawcard;
  on finishJudge {
    when :( :card?.area === Area.Processing );
    :player.take(:card);
  }
}

/**
 * For each point of damage that you take, you may look at the top two cards and give each to anyone.
 * @name Last Counsel
 */
define skill yiji {
  animation masochism;
  on damaged {
    times :( :e.value );
    const cards = :peek(2);
    :player.see(cards);
    for (const card of cards) {
      if (:player.isAlive() && card.area === Area.DrawPile) :player.choosePlayers(:living)[0].receive(card);
    }
  }
}

/** @name Zhen Ji */
define general zhenji {
  pack standard;
  kingdom wei;
  gender female;
  health 3;
  skills luoshen, qingguo;
}

/**
 * At the start of your turn you may judge, and keep a black card. You may go on until one is red.
 * @name River Goddess
 */
define skill luoshen {
  animation drawcard;
  on phaseStart {
    phase start;
    while (:judge(:player, ".|.|black").matches() && :player.confirm());
  }
  on finishJudge {
    refresh;
    when :( :e.reason === "luoshen" && :e.matches() && :card.area === Area.Processing );
    :player.take(:card);
  }
}

/**
 * A black card from your hand makes a Jink.
 * @name Bewitching
 */
define skill qingguo {
  animation defensive;
  viewAs jink {
    inPlay false;
    cards 1;
    cardFilter :( :card.color === Color.Black && :card.area === Area.Hand );
  }
}
