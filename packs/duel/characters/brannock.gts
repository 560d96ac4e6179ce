/**
 * @name Brannock the Mason
 * @description He built the sea wall, and knows which stone brings it down.
 */
define character {
  id 900300 as Brannock;
  tags geo, claymore;
  health 9;
  energy 2;
  skills Mallet, LayACourse, Topple, SetInHisWays;
}

/**
 * @name Mallet
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900301 as Mallet;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Lay a Course
 * @description Deal 3 Geo damage and build the Sea Wall.
 */
define skill {
  id 900302 as LayACourse;
  skillType elemental;
  cost DiceType.Geo, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Geo, 3);
  :combatStatus(SeaWall);
}

/**
 * @name Sea Wall
 * @description Shields your active character from 1 damage. Building it again adds 1, up to 3.
 */
define combatStatus {
  id 900311 as SeaWall;
  shield 1, 3;
}

/**
 * @name Topple
 * @description Deal 4 Geo damage, and 2 more for each point of your Sea Wall, which falls.
 */
define skill {
  id 900303 as Topple;
  skillType burst;
  cost DiceType.Geo, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  const wall = :query($.my.combatStatus.def(SeaWall));
  const height = wall?.getVariable("shield") ?? 0;
  :damage(DamageType.Geo, 4 + 2 * height);
  wall?.dispose();
}

/**
 * @name Set in His Ways
 * @description Passive: Brannock starts the game Immovable.
 */
define skill {
  id 900304 as SetInHisWays;
  skillType passive {
    on battleBegin {
      :characterStatus(Immovable);
    }
  }
}

/**
 * @name Immovable
 * @description No effect can stop this character from using skills, or switch them out.
 */
define status {
  id 900312 as Immovable;
  tags immuneControl;
}
