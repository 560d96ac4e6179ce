/**
 * @name Sling Stone
 * @description Deal 1 Physical damage.
 */
define card {
  id 710001 as SlingStone;
  cost DiceType.Void, 1;
  :damage(DamageType.Physical, 1);
}

/**
 * @name Buckler
 * @description Your active character is Guarded.
 */
define card {
  id 710002 as Buckler;
  cost DiceType.Void, 1;
  :characterStatus(Guarded, $.my.active);
}

/**
 * @name Guarded
 * @description Shields this character from 1 damage, and stacks up to 3.
 */
define status {
  id 710012 as Guarded;
  shield 1, 3;
}
