define test "Cao Cao takes the card that hurt him" {
  my { hand slash; }
  opp { general caocao; }

  :opp.answer(true);
  :my.use("slash", :opp);
  :expect([:opp.health, :opp.hand]).toBe([3, ["slash"]]);
}

define test "the lord's Bodyguards dodge for him" {
  my { general caocao; }
  opp { hand slash; }
  seat 3 { kingdom wei; hand jink; }
  turn 1;

  :my.answer(true);
  :seat(3).answer("jink");
  :opp.use("slash", :my);
  :expect([:my.health, :seat(3).hand]).toBe([4, []]);
}

define test "Xiahou Dun strikes back unless he judges a heart" {
  opp { general xiahoudun; }
  pile ".|.|heart", ".|.|spade";

  :opp.answer(true);
  :my.hit(:opp);
  :expect(:my.health).toBe(4);
  :opp.answer(true);
  :my.hit(:opp);
  :expect(:my.health).toBe(3);
}

define test "Sima Yi turns Lightning aside" {
  my { general simayi; hand peach; }
  opp { judgements lightning; }
  pile ".|2~9|spade";

  :my.answer("peach");
  :my.end();
  :expect([:turn, :opp.health, :seat(2).judgements]).toBe([:opp, 4, ["lightning"]]);
  :expectEvents("the turn of seat 1 begins", "Twist of Fate", "the judgement is Peach");
}

define test "Zhang Liao raids in place of drawing" {
  my { hand peach; }
  opp { general zhangliao; }
  seat 2 { hand jink; }

  :opp.answer(:my, :seat(2));
  :my.end();
  :expect(:opp.hand).toBe(["jink", "peach"]);
}
