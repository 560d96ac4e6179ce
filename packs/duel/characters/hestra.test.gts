import { TownMilitia } from "../cards/supports";
import { CoolingBronze, GreatPeal, Hestra, PerfectPitch, PourTheBronze } from "./hestra";

define test "Pour the Bronze spends the next turn on Break the Mould" {
  my { character Hestra; }

  :my.use(PourTheBronze);
  :expect(:my.active.entities).toBe([CoolingBronze]);
  :opp.use(DummyStrike);
  :expect([:opp.active.health, :turn]).toBe([6, :opp]);
}

define test "the bell wakes the talent, and then the militia" {
  my {
    character Hestra { energy 2; equipment PerfectPitch; }
    support TownMilitia;
  }

  :my.use(GreatPeal);
  :expect(:opp.characters.map((each) => each.health)).toBe([3, 9, 9]);
  :expectEvents("takes 3 Pyro damage", PerfectPitch, TownMilitia);
}

define test "a defeated side picks who comes next" {
  my { character Hestra; }
  opp { character Dummy { health 2; } character "Odo"; character "Maren"; }

  :opp.answer("Maren");
  :my.use(PourTheBronze);
  :expect(:opp.active).toBe("Maren");
}
