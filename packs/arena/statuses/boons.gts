import { ARMS_LENGTH } from "../distances";

/**
 * @name Shield
 * @description Absorbs 8 damage, and stacks up to 16. Lasts 6 seconds.
 */
define status {
  id 801101 as Shield;
  duration 6;
  shield 8, 16;
}

/**
 * @name Thorns
 * @description Twice a second at most, whoever hits you from arm's length takes 2 Piercing damage.
 */
define status {
  id 801102 as Thorns;
  on damaged {
    when :( :e.isAttack() && :e.source && :e.source.distanceTo(:self.master) < ARMS_LENGTH );
    usage perRound, 2;
    :damage(DamageType.Piercing, 2);
  }
}

/**
 * @name Life Steal
 * @description Your attacks heal you by a quarter of the health that they take.
 */
define status {
  id 801103 as LifeSteal;
  on skillDamage {
    :heal(:e.value / 4, :self.master);
  }
}
