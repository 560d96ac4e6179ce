// The generals who serve no kingdom.

import { isMan } from "./people.gts";

/** @name Hua Tuo */
define general huatuo {
  pack standard;
  kingdom qun;
  health 3;
  skills qingnang, jijiu;
}

/**
 * Once in a play phase: discard a hand card, and a wounded player recovers 1.
 * @name Green Satchel
 */
define skill qingnang {
  animation support;
  limit phase, 1;
  active {
    when :( :living.some((player) => player.isWounded()) );
    cards 1;
    cardFilter :( :card.area === Area.Hand && :player.canDiscard(:card) );
    targets 1;
    targetFilter :( :target.isWounded() );
    :player.discard(:cards);
    :heal(1, :target);
  }
}

/**
 * Outside your turn, any red card of yours makes a Peach.
 * @name First Aid
 */
define skill jijiu {
  animation support;
  viewAs peach {
    inPlay false;
    inAnswer :( :player.phase === Phase.NotActive );
    cards 1;
    cardFilter :( :card.color === Color.Red );
  }
}

/** @name Lü Bu */
define general lvbu {
  pack standard;
  kingdom qun;
  health 4;
  skills wushuang;
}

/**
 * It takes two Jinks to dodge your Slash, and two Slashes at a time to duel with you.
 * @name Unrivalled
 */
define skill wushuang {
  compulsory;
  animation offensive;
  on targetSpecified {
    ofCard slash, duel;
    :e.needAnswers(:e.target, 2);
  }
  on targetConfirmed {
    ofCard duel;
    :e.needAnswers(:e.source, 2);
  }
}

/** @name Diao Chan */
define general diaochan {
  pack standard;
  kingdom qun;
  gender female;
  health 3;
  skills lijian, biyue;
}

/**
 * Once in a play phase: discard a card and name two other men. The second duels the first; no Nullification helps.
 * @name Estrangement
 */
define skill lijian {
  animation offensive;
  limit phase, 1;
  active {
    when :( :player.others.filter(isMan).length > 1 );
    cards 1;
    cardFilter :( :player.canDiscard(:card) );
    targets 2;
    targetFilter :{
      if (:target === :player || !isMan(:target)) return false;
      return :targets.length === 0 || :target.canUse(:makeCard("duel"), :targets[0]);
    };
    :player.discard(:cards);
    const duel = :targets[1].prepare(:makeCard("duel"), :targets[0]);
    duel.bar("nullification");
    :use(duel);
  }
}

/**
 * At the end of your turn you may draw a card.
 * @name Eclipse the Moon
 */
define skill biyue {
  animation drawcard;
  on phaseStart {
    phase finish;
    :player.draw(1);
  }
}
