import { Buckler, Guarded, SlingStone } from "./cards";
import { Porter, Swing, Tinker } from "./characters";

// A test sets up a position, and then acts and expects. Each side has 8 omni dice, and dummies fill its team up.
define test "a Sling Stone deals 1 damage" {
  my { hand SlingStone; }
  opp { character Porter; }

  :my.play(SlingStone);
  :expect(:opp.active.health).toBe(7);
}

define test "a Buckler takes 1 damage off the next hit" {
  my { character Tinker; hand Buckler; }
  opp { character Porter; }

  :my.play(Buckler);
  :expect(:my.active.entities).toBe([Guarded]);
  :my.end();
  :opp.use(Swing);
  :expect(:my.active.health).toBe(5);
  :expectEvents("Guarded of seat 0 leaves", "Tinker of seat 0 takes 1 Physical damage");
}
