import { BellTolls } from "../bell.gts";

/**
 * @name Tock the Clockmaker
 * @description Keeps lightning in a mainspring, and is never late.
 */
define character {
  id 900500 as Tock;
  tags electro, catalyst;
  health 8;
  energy 2;
  skills StraySpark, WindUp, StrikeTwelve;
}

/**
 * @name Stray Spark
 * @description Deal 1 Electro damage.
 */
define skill {
  id 900501 as StraySpark;
  skillType normal;
  cost DiceType.Void, 2;
  :damage(DamageType.Electro, 1);
}

/**
 * @name Wind Up
 * @description Deal 1 Electro damage and summon a Clockwork Sentry.
 */
define skill {
  id 900502 as WindUp;
  skillType elemental;
  cost DiceType.Electro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Electro, 1);
  :summon(ClockworkSentry);
}

/**
 * @name Clockwork Sentry
 * @description Starts with 1 tension, and gains 1 (up to 3) when you use a normal attack or your
 * bell tolls. End phase: deal its tension as Electro damage, then go back to 1. 2 uses.
 */
define summon {
  id 900511 as ClockworkSentry;
  variable tension, 1;
  hint DamageType.Electro, ((state, self) => self.variables.tension);

  // A snippet is code that several handlers of one definition share.
  defineSnippet tighten {
    :setVariable("tension", Math.min(:getVariable("tension") + 1, 3));
  }
  on useSkill {
    when :( :e.isSkillType("normal") );
    :callSnippet.tighten();
  }
  on BellTolls {
    :callSnippet.tighten();
  }
  on endPhase {
    usage 2;
    :damage(DamageType.Electro, :getVariable("tension"));
    :setVariable("tension", 1);
  }
}

/**
 * @name Strike Twelve
 * @description Deal 5 Electro damage and toll the bell.
 */
define skill {
  id 900503 as StrikeTwelve;
  skillType burst;
  cost DiceType.Electro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Electro, 5);
  :emitCustomEvent(BellTolls);
}
