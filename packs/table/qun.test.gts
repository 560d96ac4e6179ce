define test "Hua Tuo saves the dying with a red card" {
  opp { health 1; }
  seat 2 { general huatuo; hand jink; }

  :seat(2).answer("jijiu", "jink");
  :my.hit(:opp);
  :expect([:opp.isAlive, :opp.health]).toBe([true, 1]);
  :expectEvents("seat 1 is dying", "seat 2 uses Peach", "seat 1 has 1 hp");
}

define test "one Jink does not dodge Lü Bu" {
  my { general lvbu; hand slash; }
  opp { hand jink; }

  :opp.answer("jink");
  :my.use("slash", :opp);
  :expect([:opp.health, :opp.hand]).toBe([3, []]);
}

define test "Diao Chan has the second man duel the first" {
  my { general diaochan; hand jink; }

  :my.use("lijian", "jink", :opp, :seat(2));
  :expect([:opp.health, :seat(2).health]).toBe([3, 4]);
}

define test "the lord wins when the last enemy falls" {
  seats 2;
  my { general lvbu; hand slash; }
  opp { health 1; }

  :my.use("slash", :opp);
  :expect(:winners).toBe([:my]);
}
