/**
 * @name Gannet the Lookout
 * @description First to see a wreck, and first aboard it.
 */
define character {
  id 901200 as Gannet;
  tags anemo, bow;
  health 9;
  energy 2;
  skills Potshot, CallTheWind, Plummet, CrowsNest;
}

/**
 * @name Potshot
 * @description Deal 2 Physical damage.
 */
define skill {
  id 901201 as Potshot;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Call the Wind
 * @description Deal 2 Anemo damage and gain a Following Wind.
 */
define skill {
  id 901202 as CallTheWind;
  skillType elemental;
  cost DiceType.Anemo, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Anemo, 2);
  :combatStatus(FollowingWind);
}

/**
 * @name Following Wind
 * @description Your skills deal 1 more damage, unless it is Anemo damage. 2 uses; gaining it again
 * adds 2.
 */
define combatStatus {
  id 901211 as FollowingWind;
  on increaseSkillDamage {
    when :( :e.type !== DamageType.Anemo );
    usage 2 { append };
    :e.increaseDamage(1);
  }
}

/**
 * @name Plummet
 * @description Deal 5 Anemo damage, then switch to your next character.
 */
define skill {
  id 901203 as Plummet;
  skillType burst;
  cost DiceType.Anemo, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Anemo, 5);
  :switchActive($.my.next);
}

/**
 * @name Crow's Nest
 * @description Passive: whenever an enemy is defeated, draw a card.
 */
define skill {
  id 901204 as CrowsNest;
  skillType passive {
    on defeated {
      listenTo all;
      when :( !:e.target.isMine() );
      :drawCards(1);
    }
  }
}
