/**
 * @name Odo the Ferryman
 * @description He knows the tide tables by heart, and the tide knows better than to differ.
 */
define character {
  id 900200 as Odo;
  tags hydro, pole;
  health 9;
  energy 2;
  skills OarSweep, TurnOfTheTide, SpringFlood;
}

/**
 * @name Oar Sweep
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900201 as OarSweep;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Turn of the Tide
 * @description Deal 2 Hydro damage. If it is High Tide, bring Low Tide; otherwise bring High Tide.
 */
define skill {
  id 900202 as TurnOfTheTide;
  skillType elemental;
  cost DiceType.Hydro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Hydro, 2);
  if (:query($.my.combatStatus.def(HighTide))) {
    :combatStatus(LowTide);
  } else {
    :combatStatus(HighTide);
  }
}

/**
 * @name High Tide
 * @description End phase: deal 1 Hydro damage. Lasts 2 rounds, and replaces Low Tide.
 */
define combatStatus {
  id 900211 as HighTide;
  duration 2;
  conflictWith LowTide;
  on endPhase {
    :damage(DamageType.Hydro, 1);
  }
}

/**
 * @name Low Tide
 * @description End phase: heal your most injured character by 1 and draw a card. Lasts 2 rounds,
 * and replaces High Tide.
 */
define combatStatus {
  id 900212 as LowTide;
  duration 2;
  conflictWith HighTide;
  on endPhase {
    :heal(1, $.macros.myMostInjured);
    :drawCards(1);
  }
}

/**
 * @name Spring Flood
 * @description Deal 4 Hydro damage and bring High Tide.
 */
define skill {
  id 900203 as SpringFlood;
  skillType burst;
  cost DiceType.Hydro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  :damage(DamageType.Hydro, 4);
  :combatStatus(HighTide);
}

/**
 * @name Ferryman's Fare
 * @description Talent of Odo. Once a round, after you switch characters, Odo gains 1 energy.
 */
define card {
  id 900221 as FerrymansFare;
  cost DiceType.Hydro, 1;
  talent Odo, none {
    on switchActive {
      listenTo samePlayer;
      usage perRound, 1;
      :gainEnergy(1, :self.master);
    }
  }
}
