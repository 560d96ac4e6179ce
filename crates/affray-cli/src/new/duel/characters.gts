/**
 * @name Tinker
 * @description Makes sparks, and sometimes other things.
 */
define character {
  id 700100 as Tinker;
  tags pyro, claymore;
  health 6;
  energy 2;
  skills Swing, Sparks;
}

/**
 * @name Diver
 * @description Never quite dry.
 */
define character {
  id 700200 as Diver;
  tags hydro, pole;
  health 6;
  energy 2;
  skills Swing, Splash;
}

/**
 * @name Porter
 * @description Carries what the others will not.
 */
define character {
  id 700300 as Porter;
  tags geo, sword;
  health 8;
  energy 2;
  skills Swing;
}

/**
 * @name Swing
 * @description Deal 2 Physical damage.
 */
define skill {
  id 700001 as Swing;
  skillType normal;
  cost DiceType.Void, 2;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Sparks
 * @description Deal 3 Pyro damage.
 */
define skill {
  id 700101 as Sparks;
  skillType elemental;
  cost DiceType.Pyro, 1;
  cost DiceType.Void, 1;
  :damage(DamageType.Pyro, 3);
}

/**
 * @name Splash
 * @description Deal 3 Hydro damage.
 */
define skill {
  id 700201 as Splash;
  skillType elemental;
  cost DiceType.Hydro, 1;
  cost DiceType.Void, 1;
  :damage(DamageType.Hydro, 3);
}
