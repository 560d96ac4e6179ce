/**
 * @name Burn
 * @description Take 1 Pyro damage a second for each stack, up to 3. Lasts 4 seconds from the latest stack.
 */
define status {
  id 801001 as Burn;
  tags ailment;
  duration 4;
  period 1;
  variable stacks, 1 { append 3; }
  on tick {
    :damage(DamageType.Pyro, :variables.stacks, :self.master);
  }
}

/**
 * @name Slow
 * @description Move at 60% of the usual speed and hold 30 less stamina, for 3 seconds.
 */
define status {
  id 801002 as Slow;
  tags ailment;
  duration 3;
  modifier speed { multiply 0.6; }
  modifier maxStamina { add (-30); }
}

/**
 * @name Stun
 * @description Drop whatever you are doing. You can neither move nor act for 1.5 seconds.
 */
define status {
  id 801003 as Stun;
  tags ailment, disableSkill;
  duration 1.5;
  modifier speed { override 0; }
  on selfEnter {
    :interrupt(:self.master);
    :cue("stars");
  }
}
