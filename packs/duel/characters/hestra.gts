import { BellTolls } from "../bell.gts";

/**
 * @name Hestra the Bellfounder
 * @description Every warning bell on the coast speaks with her voice.
 */
define character {
  id 900400 as Hestra;
  tags pyro, claymore;
  health 9;
  energy 2;
  skills Tongs, PourTheBronze, GreatPeal, BreakTheMould;
}

/**
 * @name Tongs
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900401 as Tongs;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Pour the Bronze
 * @description Deal 2 Pyro damage, then prepare Break the Mould.
 */
define skill {
  id 900402 as PourTheBronze;
  skillType elemental;
  cost DiceType.Pyro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Pyro, 2);
  :characterStatus(CoolingBronze);
}

/**
 * @name Cooling Bronze
 * @description Hestra spends your next turn on Break the Mould, unless she is switched out first.
 */
define status {
  id 900411 as CoolingBronze;
  prepare BreakTheMould;
}

/**
 * @name Break the Mould
 * @description Prepared skill: deal 2 Pyro damage and toll the bell.
 */
define skill {
  id 900404 as BreakTheMould;
  skillType elemental;
  prepared;
  :damage(DamageType.Pyro, 2);
  :emitCustomEvent(BellTolls);
}

/**
 * @name Great Peal
 * @description Deal 3 Pyro damage, and 1 piercing damage to each enemy on standby. Toll the bell.
 */
define skill {
  id 900403 as GreatPeal;
  skillType burst;
  cost DiceType.Pyro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Piercing, 1, $.opp.standby);
  :damage(DamageType.Pyro, 3);
  :emitCustomEvent(BellTolls);
}

/**
 * @name Perfect Pitch
 * @description Talent of Hestra. Once a round, when your bell tolls, deal 2 Pyro damage.
 */
define card {
  id 900421 as PerfectPitch;
  cost DiceType.Pyro, 1;
  talent Hestra, none {
    on BellTolls {
      listenTo samePlayer;
      usage perRound, 1;
      :damage(DamageType.Pyro, 2);
    }
  }
}
