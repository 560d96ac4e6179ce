/**
 * @name Pell the Kiteflier
 * @description An apprentice who was sent up to clean the weathervane and took notes.
 */
define character {
  id 900600 as Pell;
  tags anemo, bow;
  health 8;
  energy 2;
  skills Slingshot, LetFly, Squall;
}

/**
 * @name Slingshot
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900601 as Slingshot;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Let Fly
 * @description Summon a Storm Kite.
 */
define skill {
  id 900602 as LetFly;
  skillType elemental;
  cost DiceType.Anemo, 2;
  cost DiceType.Void, 1;
  :summon(StormKite);
}

/**
 * @name Storm Kite
 * @description End phase: deal 2 Anemo damage. 2 uses. The first time one of your characters or
 * summons swirls an element, the kite changes to that element.
 */
define summon {
  id 900611 as StormKite;
  // `swirled` keeps the current element in the variable `hintIcon`.
  hint swirled, 2;
  on endPhase {
    usage 2;
    :damage(:self.variables.hintIcon, 2);
  }
}

/**
 * @name Squall
 * @description Deal 3 Anemo damage, and 1 more for each of your summons.
 */
define skill {
  id 900603 as Squall;
  skillType burst;
  cost DiceType.Anemo, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Anemo, 3 + :queryAll($.my.summon).length);
}

/**
 * @name Longer String
 * @description Talent of Pell, who must be active: Pell uses Let Fly at once. Once a round, after
 * your side swirls an element, draw a card.
 */
define card {
  id 900621 as LongerString;
  cost DiceType.Anemo, 1;
  cost DiceType.Void, 2;
  talent Pell {
    on staged {
      :useSkill(LetFly);
    }
    on dealDamage {
      listenTo samePlayer;
      when :( :e.isSwirl() );
      usage perRound, 1;
      :drawCards(1);
    }
  }
}
