import { Boathook, ColdBeacon, FrostLantern, LongNight, Maren, Snowblind, TrimmedWick } from "./maren";

define test "Cold Beacon summons a lantern that bites in the end phase" {
  my { character Maren; }

  :my.use(ColdBeacon);
  :expect(:my.summons).toBe([FrostLantern]);
  :nextRound();
  :expect(:opp.active.health).toBe(8);
  :expect(:opp.active.aura).toBe(["cryo"]);
  :expect(:my.find(FrostLantern).variable("usage")).toBe(2);
  :expectEvents("takes 1 Cryo damage", "on endPhase", FrostLantern, "takes 1 Cryo damage");
}

define test "a second lantern adds its uses, up to 5" {
  my { character Maren; summon FrostLantern; }

  :my.use(ColdBeacon);
  :expect(:my.find(FrostLantern).variable("usage")).toBe(5);
}

define test "Long Night needs energy" {
  my { character Maren { energy 1; } }

  :expect([:my.can(Boathook), :my.can(LongNight)]).toBe([true, false]);
}

define test "the Snowblind use no skill until the next round" {
  my { character Maren { energy 2; } }

  :my.use(LongNight);
  :expect(:opp.active.entities).toBe([Snowblind]);
  :expect(:opp.can(DummyStrike)).toBe(false);
  :nextRound();
  :expect(:opp.can(DummyStrike)).toBe(true);
}

define test "Trimmed Wick uses Cold Beacon, and makes only the lantern stronger" {
  my { character Maren; hand TrimmedWick; }

  :my.play(TrimmedWick);
  :expect(:opp.active.health).toBe(9);
  :nextRound();
  :expect(:opp.active.health).toBe(7);
}
