// A test sets up a table, and then acts and expects. It starts in the play phase of `my`, which is seat 0.
define test "the Ferryman may draw after damage" {
  my { hand slash; }
  opp { general ferryman; }
  pile peach;

  :opp.answer(true);
  :my.use("slash", :opp);
  :expect(:opp.health).toBe(3);
  :expect(:opp.hand).toBe(["peach"]);
  :expectEvents("seat 1 has 3 hp", "Toll of seat 1");
}

define test "the Beekeeper swarms once in a phase" {
  my { general beekeeper; hand jink, jink; }

  :my.use("swarm", "jink", :seat(2));
  :expect(:seat(2).health).toBe(3);
  :expect(:my.can("swarm")).toBe(false);
}
