define test "Sun Quan trades cards once in a phase" {
  my { general sunquan; hand slash, jink, duel; }
  pile peach, snatch;

  :my.use("zhiheng", "slash", "jink");
  :expect([:my.hand, :my.can("zhiheng")]).toBe([["duel", "peach", "snatch"], false]);
}

define test "Huang Gai pays a hit point for two cards" {
  my { general huanggai; }

  :my.use("kurou");
  :expect([:my.health, :my.hand.length]).toBe([3, 2]);
}

define test "Da Qiao passes a Slash on" {
  my { hand slash; }
  opp { general daqiao; hand duel; }

  :opp.answer("duel", :seat(2));
  :my.use("slash", :opp);
  :expect([:opp.health, :seat(2).health]).toBe([3, 3]);
}

define test "Sun Shangxiang draws for a weapon that she replaces" {
  my { general sunshangxiang; equipment axe; hand spear; }

  :my.answer(true);
  :my.use("spear");
  :expect([:my.equipment, :my.hand.length]).toBe([["spear"], 2]);
}
