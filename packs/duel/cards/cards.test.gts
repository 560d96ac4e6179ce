import { BrassCompass, CorkJacket, OilskinCoat } from "./artifacts";
import { Hailstorm, SignalFlare, Undertow } from "./events";
import { FieldRations, PepperChowder } from "./food";
import { HarbourPilot } from "./supports";
import { Grapeshot, SwivelGun } from "./techniques";

define test "Field Rations heal more on standby, and nobody eats twice" {
  my {
    character Dummy { health 5; }
    character Dummy { health 5; }
    hand FieldRations, FieldRations;
  }

  const [active, standby] = :my.characters;
  :my.play(FieldRations, standby);
  :expect(:my.can(FieldRations, standby)).toBe(false);
  :my.play(FieldRations, active);
  :expect([active.health, standby.health]).toBe([6, 7]);
}

define test "Pepper Chowder strengthens one skill" {
  my { hand PepperChowder; }
  opp { declaredEnd; }

  :my.play(PepperChowder, :my.active);
  :my.use(DummyStrike);
  :my.use(DummyStrike);
  :expectEvents("takes 4 Physical damage", "takes 2 Physical damage");
}

define test "an Oilskin Coat ignores light hits" {
  opp { character Dummy { equipment OilskinCoat; } }

  :my.use(DummyStrike);
  :expectNoEvent(OilskinCoat);
  :expect(:opp.active.health).toBe(8);
}

define test "a Cork Jacket saves its wearer once" {
  my { hand SignalFlare; }
  opp { character Dummy { health 1; equipment CorkJacket; } }

  :my.play(SignalFlare);
  :expect([:opp.active.health, :opp.active.entities]).toBe([2, []]);
}

define test "a Brass Compass fixes three dice, and the rest are rolled" {
  my { character "Maren" { equipment BrassCompass; } }

  :rolls("geo", "geo", "pyro", "pyro", "pyro");
  :my.answer(["pyro", "pyro"]);
  :nextRound();
  :expect(:my.dice.toSorted()).toBe(["cryo", "cryo", "cryo", "geo", "geo", "omni", "omni", "pyro"]);
}

define test "the Harbour Pilot makes a switch free and fast" {
  my { hand HarbourPilot; }

  const next = :my.characters[1];
  :expect(:my.cost(next)).toBe(1);
  :my.play(HarbourPilot);
  :expect(:my.cost(next)).toBe(0);
  :my.switchTo(next);
  :expect(:turn).toBe(:my);
}

define test "Undertow reaches the standby, and Hailstorm everybody" {
  my { hand Undertow, Hailstorm; }
  opp { declaredEnd; }

  :my.play(Undertow, :opp.characters[2]);
  :my.play(Hailstorm);
  :expect(:opp.characters.map((each) => each.health)).toBe([9, 9, 7]);
}

define test "a Swivel Gun fires twice" {
  my { character Dummy { equipment SwivelGun; } }
  opp { declaredEnd; }

  :my.use(Grapeshot);
  :my.use(Grapeshot);
  :expect([:opp.characters[1].health, :my.active.has(SwivelGun)]).toBe([8, false]);
}
