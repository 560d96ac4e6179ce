// The character that fills a test's teams up. It has no element and no weapon.

/** @name Dummy */
define character {
  id 9999998 as Dummy;
  health 10;
  energy 2;
  skills DummyStrike;
}

/** @name Dummy Strike */
define skill {
  id 9999999 as DummyStrike;
  skillType normal;
  :damage(DamageType.Physical, 2);
}
