define test "Liu Bei recovers once he has given two cards" {
  my { general liubei; health 2; hand slash, jink; }

  :my.use("rende", "slash", :opp);
  :expect(:my.health).toBe(2);
  :my.use("rende", "jink", :opp);
  :expect([:my.health, :opp.hand]).toBe([3, ["slash", "jink"]]);
}

define test "Guan Yu slashes with a red card, once in a phase" {
  my { general guanyu; hand peach, slash; }

  :my.use("wusheng", "peach", :opp);
  :expect([:opp.health, :my.can("slash")]).toBe([3, false]);
}

define test "Zhang Fei slashes again and again" {
  my { general zhangfei; hand slash, slash; }

  :my.use("slash", :opp);
  :my.use("slash", :opp);
  :expect(:opp.health).toBe(2);
}

define test "Zhao Yun dodges with a Slash" {
  my { hand slash; }
  opp { general zhaoyun; hand slash; }

  :opp.answer("longdan", "slash");
  :my.use("slash", :opp);
  :expect([:opp.health, :opp.hand]).toBe([4, []]);
}

define test "Ma Chao is nearer, and on a red judgement cannot be dodged" {
  my { general machao; hand slash; }
  seat 2 { hand jink; }
  pile ".|.|red";

  :expect([:my.distanceTo(:seat(2)), :seat(2).distanceTo(:my)]).toBe([1, 2]);
  :my.answer(true);
  :my.use("slash", :seat(2));
  :expectNoEvent("seat 2 is asked");
  :expect(:seat(2).health).toBe(3);
}
