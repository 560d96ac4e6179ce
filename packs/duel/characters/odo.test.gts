import { HighTide, LowTide, Odo, FerrymansFare, TurnOfTheTide } from "./odo";

define test "the tides take turns" {
  my { character Odo; }
  opp { declaredEnd; }

  :my.use(TurnOfTheTide);
  :expect(:my.combatStatuses).toBe([HighTide]);
  :my.use(TurnOfTheTide);
  :expect(:my.combatStatuses).toBe([LowTide]);
}

define test "Low Tide heals the most injured, and draws" {
  my {
    character Odo { health 8; }
    character Dummy { health 4; }
    combatStatus LowTide;
    pile "Hailstorm", "Undertow", "Cloudburst", "All Hands";
  }

  :nextRound();
  :expect(:my.characters.map((each) => each.health)).toBe([8, 5, 10]);
  :expect(:my.pile).toBe(["All Hands"]);
}

define test "Ferryman's Fare pays once a round" {
  my { character Odo { equipment FerrymansFare; } }
  opp { declaredEnd; }

  :my.switchTo(:my.characters[1]);
  :my.switchTo(Odo);
  :expect(:my.active.energy).toBe(1);
}

define test "Hydro on Pyro vaporizes" {
  my { character Odo; }
  opp { character Dummy { aura pyro; } }

  :my.use(TurnOfTheTide);
  :expect([:opp.active.health, :opp.active.aura]).toBe([6, []]);
  :expectEvents("takes 4 Hydro damage", "Vaporize");
}
