import { Bite, Brute, Poison, Smash, Viper } from "./fighters";

// A test puts fighters in a row, and then acts and expects. Time passes only in `:wait`.
define test "a Smash lands after its windup" {
  fighter brute, Brute;
  fighter target;

  :fighter("brute").use(Smash);
  :wait(0.3);
  :expect(:fighter("target").health).toBe(100);
  :wait(0.2);
  :expect(:fighter("target").health).toBe(85);
}

define test "a lucky Bite poisons for three ticks" {
  fighter viper, Viper;
  fighter target;

  const target = :fighter("target");
  :rolls(true);
  :fighter("viper").use(Bite);
  :wait(0.5);
  :expect(target.statuses).toBe([Poison]);
  :wait(3);
  :expect(target.health).toBe(100 - 10 - 3 * 2);
  :expectEvents("target gains Poison", "target takes 2 damage", "target loses Poison");
}
