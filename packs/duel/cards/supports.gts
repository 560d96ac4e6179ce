import { BellTolls } from "../bell.gts";

/**
 * @name Harbour Battery
 * @description Place. End phase: deal 1 Physical damage. 4 uses.
 */
define card {
  id 910501 as HarbourBattery;
  cost DiceType.Void, 3;
  support place {
    on endPhase {
      usage 4;
      :damage(DamageType.Physical, 1);
    }
  }
}

/**
 * @name Bell Tower
 * @description Place. When you declare the end of your round, toll the bell. 4 uses.
 */
define card {
  id 910502 as BellTower;
  cost DiceType.Void, 1;
  support place {
    on declareEnd {
      usage 4;
      :emitCustomEvent(BellTolls);
    }
  }
}

/**
 * @name Sucking Mire
 * @description Place. Once a round, after your opponent switches characters, the new one takes 1
 * piercing damage. Lasts 3 rounds.
 */
define card {
  id 910503 as SuckingMire;
  cost DiceType.Void, 2;
  support place {
    duration 3;
    on switchActive {
      listenTo all;
      when :( !:e.switchInfo.to.isMine() );
      usage perRound, 1;
      :damage(DamageType.Piercing, 1, $.opp.active);
    }
  }
}

/**
 * @name Town Militia
 * @description Ally. When your bell tolls, deal 2 Physical damage. 2 uses.
 */
define card {
  id 910504 as TownMilitia;
  cost DiceType.Void, 1;
  support ally {
    on BellTolls {
      usage 2;
      :damage(DamageType.Physical, 2);
    }
  }
}

/**
 * @name Harbour Pilot
 * @description Ally. Your switches cost 1 less die and are fast actions. Lasts 2 rounds.
 */
define card {
  id 910505 as HarbourPilot;
  cost DiceType.Void, 2;
  support ally {
    duration 2;
    on deductOmniDiceSwitch {
      :e.deductOmniCost(1);
    }
    on beforeFastSwitch {
      :e.setFastAction();
    }
  }
}

/**
 * @name Beachcomber
 * @description Ally. Once a round, after you tune or discard a card, gain 1 Omni die. 3 finds, then
 * he moves on.
 */
define card {
  id 910506 as Beachcomber;
  cost DiceType.Void, 1;
  support ally {
    variable finds, 0;
    on discardOrTuneCard {
      usage perRound, 1;
      :generateDice(DiceType.Omni, 1);
      :addVariable("finds", 1);
      if (:getVariable("finds") === 3) {
        :dispose();
      }
    }
  }
}

/**
 * @name Powder Keg
 * @description Item. Explodes in its second end phase: every enemy takes 1 piercing damage.
 */
define card {
  id 910507 as PowderKeg;
  cost DiceType.Void, 2;
  support item {
    variable fuse, 2;
    on endPhase {
      :addVariable("fuse", -1);
      if (:getVariable("fuse") === 0) {
        :damage(DamageType.Piercing, 1, $.opp.character);
        :dispose();
      }
    }
  }
}

/**
 * @name Tide Tables
 * @description Item. Your first skill in each even-numbered round costs 1 less die.
 */
define card {
  id 910508 as TideTables;
  cost DiceType.Void, 1;
  support item {
    on deductOmniDiceSkill {
      when :( :roundNumber % 2 === 0 );
      usage perRound, 1;
      :e.deductOmniCost(1);
    }
  }
}
