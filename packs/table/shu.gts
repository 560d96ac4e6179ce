// The generals of Shu.

/** @name Liu Bei */
define general liubei {
  pack standard;
  kingdom shu;
  health 4;
  skills rende, jijiang;
}

/**
 * Give hand cards to another player. When you have given two in a phase, recover 1.
 * @name Generosity
 */
define skill rende {
  animation support;
  active {
    cards 1, Infinity;
    cardFilter :( :card.area === Area.Hand );
    targets 1;
    targetFilter :( :target !== :player );
    const before = :player.mark("_rende_cards-phase");
    :player.addMark("_rende_cards-phase", :cards.length);
    :target.receive(:cards);
    if (before < 2 && before + :cards.length >= 2) :player.heal(1);
  }
}

/**
 * As the lord, when you want a Slash, you may ask the other players of Shu to play one for you.
 * @name Call to Arms
 */
define skill jijiang {
  lord;
  animation offensive;
  viewAs slash {
    inPlay :( :player.mark("jijiang_failed-phase") === 0 && :player.others.some((other) => other.kingdom === "shu") );
    inAnswer :( :player.others.some((other) => other.kingdom === "shu") );
    cost :{
      for (const ally of :player.others) {
        const slash = ally.kingdom === "shu" ? ally.askToRespond("slash", { keep: true }) : undefined;
        if (slash) {
          :e.changeCard(slash);
          return true;
        }
      }
      :player.setMark("jijiang_failed-phase", 1);
      return false;
    };
  }
}

/** @name Guan Yu */
define general guanyu {
  pack standard;
  kingdom shu;
  health 4;
  skills wusheng;
}

/**
 * Any red card of yours makes a Slash.
 * @name God of War
 */
define skill wusheng {
  animation offensive;
  viewAs slash {
    cards 1;
    cardFilter :( :card.color === Color.Red );
  }
}

/** @name Zhang Fei */
define general zhangfei {
  pack standard;
  kingdom shu;
  health 4;
  skills paoxiao;
}

/**
 * You may use any number of Slashes.
 * @name Roar
 */
define skill paoxiao {
  compulsory;
  modifier unlimitedUses { ofCard slash; }
}

/** @name Zhuge Liang */
define general zhugeliang {
  pack standard;
  kingdom shu;
  health 3;
  skills guanxing, kongcheng;
}

/**
 * At the start of your turn you may see a card of the pile for each living player, five at most.
 * Put each back on top or at the bottom, in any order.
 * @name Stargazing
 */
define skill guanxing {
  animation control;
  on phaseStart {
    phase start;
    const stars = :peek(Math.min(5, :living.length));
    :player.see(stars);
    const top = :player.chooseCards(stars, { min: 0, max: stars.length });
    const rest = stars.filter((card) => !top.includes(card));
    :arrange(top, :player.chooseCards(rest, { min: rest.length }));
  }
}

/**
 * While your hand is empty, no Slash or Duel can be aimed at you.
 * @name Empty Fort
 */
define skill kongcheng {
  compulsory;
  modifier cannotBeTargeted, :( :player.hand.length === 0 ) { ofCard slash, duel; }
}

/** @name Zhao Yun */
define general zhaoyun {
  pack standard;
  kingdom shu;
  health 4;
  skills longdan;
}

/**
 * A Slash of yours makes a Jink, and a Jink makes a Slash.
 * @name Dragon's Nerve
 */
define skill longdan {
  viewAs slash, jink {
    cards 1;
    cardFilter :( :card.is("slash") || :card.is("jink") );
    make :( :card ? :makeCard(:card.is("slash") ? "jink" : "slash", :card) : undefined );
  }
}

/** @name Ma Chao */
define general machao {
  pack standard;
  kingdom shu;
  health 4;
  skills mashu, tieqi;
}

/**
 * You are one step nearer to others.
 * @name Horsemanship
 */
define skill mashu {
  compulsory;
  modifier outgoingDistance, -1;
}

/**
 * When you aim a Slash, you may judge: on a red card it cannot be dodged.
 * @name Iron Cavalry
 */
define skill tieqi {
  animation offensive;
  on targetSpecified {
    ofCard slash;
    if (:judge(:player, ".|.|red").matches()) :e.forbidAnswers();
  }
}

/** @name Huang Yueying */
define general huangyueying {
  pack standard;
  kingdom shu;
  gender female;
  health 3;
  skills jizhi, qicai;
}

/**
 * When you use a real trick that is not delayed, you may draw a card.
 * @name Ingenuity
 */
define skill jizhi {
  animation drawcard;
  on cardUsing {
    when :( :card.type === CardType.Trick && :card.subtype === Subtype.None );
    when :( !:card.isVirtual() || :card.parts.length === 0 );
    :player.draw(1);
  }
}

/**
 * Your tricks reach any distance.
 * @name Prodigy
 */
define skill qicai {
  compulsory;
  modifier unlimitedReach, :( :card.type === CardType.Trick );
}
