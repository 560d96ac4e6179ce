import { Brannock, SeaWall, Topple } from "./brannock";

define test "the Sea Wall takes a hit, and falls" {
  my { character Brannock { health 5; } combatStatus SeaWall; }
  turn opp;

  :opp.use(DummyStrike);
  :expect([:my.active.health, :my.combatStatuses]).toBe([4, []]);
}

define test "Topple spends the Sea Wall" {
  my {
    character Brannock { energy 2; }
    combatStatus SeaWall { variable shield, 2; }
  }

  :my.use(Topple);
  :expect([:opp.active.health, :my.has(SeaWall)]).toBe([2, false]);
}
