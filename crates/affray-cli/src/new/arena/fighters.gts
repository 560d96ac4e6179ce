/**
 * @name Brute
 * @description Hits hard.
 */
define fighter {
  id 700100 as Brute;
  health 100;
  abilities Smash;
}

/**
 * @name Smash
 * @description Deal 15 Physical damage in a wide arc.
 */
define ability {
  id 700101 as Smash;
  phases 0.4, 0.1, 0.4;
  cooldown 1.5;
  range 1.5;
  on active {
    :damage(DamageType.Physical, 15, :enemiesInArc(2, 120));
  }
}

/**
 * @name Viper
 * @description Lets the poison work.
 */
define fighter {
  id 700200 as Viper;
  health 100;
  abilities Bite;
}

/**
 * @name Bite
 * @description Deal 10 Physical damage in a narrow arc. Half of all bites leave Poison.
 */
define ability {
  id 700201 as Bite;
  phases 0.2, 0.1, 0.2;
  cooldown 0.8;
  range 1.5;
  on active {
    const bitten = :enemiesInArc(2, 60);
    :damage(DamageType.Physical, 10, bitten);
    if (:chance(0.5)) {
      :characterStatus(Poison, bitten);
    }
  }
}

/**
 * @name Poison
 * @description Take 2 Dendro damage a second, for 3 seconds.
 */
define status {
  id 700211 as Poison;
  duration 3;
  period 1;
  on tick {
    :damage(DamageType.Dendro, 2, :self.master);
  }
}
