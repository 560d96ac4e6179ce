// A legend starts in your opening hand, and you may play only one in a game.

/**
 * @name The Hundred-Year Storm
 * @description Legend. Playable from round 3. Bring the Rising Gale.
 */
define card {
  id 910701 as HundredYearStorm;
  cost DiceType.Void, 2;
  legend;
  filter :( :roundNumber >= 3 );
  :combatStatus(RisingGale);
}

/**
 * @name Rising Gale
 * @description End phase: deal 1 Anemo damage, and 1 more each time after. 3 uses.
 */
define combatStatus {
  id 910711 as RisingGale;
  variable force, 0;
  on endPhase {
    usage 3;
    :addVariable("force", 1);
    :damage(DamageType.Anemo, :getVariable("force"));
  }
}

/**
 * @name The Last Light
 * @description Legend. Playable once one of your characters is defeated. The others heal by 1 and
 * gain 2 energy.
 */
define card {
  id 910702 as LastLight;
  legend;
  filter :( :query($.my.character.onlyDefeated) );
  :heal(1, $.my.character);
  :gainEnergy(2, $.my.character);
}
