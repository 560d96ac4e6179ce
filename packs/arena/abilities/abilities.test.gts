import { ARMS_LENGTH } from "../distances";
import { Dancer, Reaver, Warden } from "../fighters/front";
import { Bonesetter, Cutter, Keeper } from "../fighters/rear";
import { Burn, Stun } from "../statuses/ailments";
import { Shield } from "../statuses/boons";
import { Block, Parry } from "./defence";
import { Cleave, Slash } from "./melee";
import { Dash, Dodge } from "./movement";
import { ColdSnap, EmberBolt, Mend } from "./spells";

define test "a Slash steals life, and yields only after its hit-stop" {
  fighter hero, Reaver;
  fighter dummy;

  const [hero, dummy] = [:fighter("hero"), :fighter("dummy")];
  dummy.hit(hero, 20);
  hero.use(Slash);
  :wait(0.25);
  :expect([dummy.health, hero.health]).toBe([90, 72.5]);
  :expectEvents("cue swish", "dummy takes 10 damage", "hero heals 2.5");
  :expect(hero.can(Cleave)).toBe(false);
  :wait(0.01);
  :expect(hero.can(Cleave)).toBe(true);
}

define test "only a Dodge cuts a Cleave short, and nothing hurts it" {
  fighter hero, Dancer;
  fighter dummy { at 2, 0; }

  const [hero, dummy] = [:fighter("hero"), :fighter("dummy")];
  hero.use(Cleave);
  :wait(0.7);
  :expect([dummy.health, hero.can(Slash)]).toBe([80, false]);
  hero.use(Dodge);
  :wait(0.2);
  dummy.hit(hero, 5);
  :expect(hero.health).toBe(hero.maxHealth);
  :wait(0.2);
  dummy.hit(hero, 5);
  :expect(hero.health).toBe(hero.maxHealth - 5);
  :expect(hero.x).toBeLessThan(-2);
}

define test "a Dash moves once it is active, and then stops" {
  fighter hero, Reaver;

  const hero = :fighter("hero");
  hero.use(Dash);
  :wait(0.04);
  :expect(hero.x).toBe(0);
  :wait(0.5);
  const reached = hero.x;
  :expect(reached).toBeGreaterThan(2.5);
  :wait(0.5);
  :expect(hero.x).toBe(reached);
}

define test "a guard drops with the stamina, and Thorns prick twice a second" {
  fighter hero, Warden;
  fighter dummy;

  const [hero, dummy] = [:fighter("hero"), :fighter("dummy")];
  hero.use(Block);
  :wait(0.1);
  for (let hits = 0; hits < 14; hits++) dummy.hit(hero, 1);
  :expect([hero.maxHealth - hero.health, dummy.health]).toBe([4, 96]);
  :wait(1);
  dummy.hit(hero, 1);
  :expect(dummy.health).toBe(94);
  :expect(hero.attribute("stamina")).toBeCloseTo(14);
}

define test "a Parry stuns only an attacker at arm's length" {
  fighter hero, Dancer;
  fighter near;
  fighter far { at (ARMS_LENGTH + 1), 0; }

  const [hero, near, far] = [:fighter("hero"), :fighter("near"), :fighter("far")];
  hero.use(Parry);
  :wait(0.1);
  near.hit(hero, 5);
  far.hit(hero, 5);
  :expect([hero.health, near.statuses, far.statuses]).toBe([hero.maxHealth, [Stun], []]);
  :expect(near.attribute("speed")).toBe(0);
}

define test "a second Ember Bolt stacks the Burn, and refreshes it" {
  fighter hero, Keeper;
  fighter dummy { at 6, 0; }

  const [hero, dummy] = [:fighter("hero"), :fighter("dummy")];
  hero.use(EmberBolt);
  :wait(1.5);
  hero.use(EmberBolt);
  :wait(1);
  :expect(dummy.find(Burn).variable("stacks")).toBe(2);
  :wait(5);
  // One tick of one stack, then four of two.
  :expect([100 - dummy.health, dummy.statuses]).toBe([7 + 7 + 1 + 4 * 2, []]);
}

define test "a Cold Snap lowers speed and the bound on stamina for a while" {
  fighter hero, Cutter;
  fighter dummy { at 6, 0; }

  const dummy = :fighter("dummy");
  const figures = () => [dummy.attribute("speed"), dummy.attribute("stamina")];
  :fighter("hero").use(ColdSnap);
  :wait(0.6);
  :expect([dummy.health, ...figures()]).toBe([91, 3, 70]);
  :wait(3);
  :expect(figures()).toBe([5, 100]);
}

define test "Mend heals and shields the most injured ally" {
  fighter hero, Bonesetter { team 1; }
  fighter friend { team 1; }
  fighter foe;

  const [friend, foe] = [:fighter("friend"), :fighter("foe")];
  foe.hit(friend, 30);
  :fighter("hero").use(Mend);
  :wait(0.6);
  :expect([friend.health, friend.statuses]).toBe([92, [Shield]]);
  foe.hit(friend, 10, { type: DamageType.Pyro });
  :expect(friend.health).toBe(90);
}
