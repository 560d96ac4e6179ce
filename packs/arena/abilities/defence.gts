import { ARMS_LENGTH } from "../distances";
import { Stun } from "../statuses/ailments";

/**
 * @name Block
 * @description Stop every attack for a second. Each costs 10 stamina, and the guard drops when that runs out.
 */
define ability {
  id 802201 as Block;
  key "combat-ability:block";
  cooldown 4;
  cost stamina, 10;
  range 3;
  window guard, 0.08, 1.08;
  on guard {
    :cue("clang");
    :self.master.addAttribute("stamina", -10);
    if (:self.master.attribute("stamina") === 0) {
      :dispose();
    }
  }
}

/**
 * @name Parry
 * @description Turn attacks aside for a moment, and Stun whoever makes one from arm's length.
 */
define ability {
  id 802202 as Parry;
  key "combat-ability:parry";
  phases 0.05, 0.3, 0.15;
  cooldown 2.5;
  cost stamina, 10;
  range 2;
  window parry, 0.05, 0.35;
  on parry {
    when :( :e.source && :e.source.distanceTo(:self.master) < ARMS_LENGTH );
    :cue("spark");
    :characterStatus(Stun, :e.source);
  }
}
