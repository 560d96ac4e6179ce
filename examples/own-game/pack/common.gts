// These statuses keep to the words that all rulesets have.

/** Absorbs 3 damage. */
define status {
  id 10 as Bulwark;
  shield 3;
}

/** Whoever attacks its bearer takes 1 piercing damage. */
define status {
  id 11 as Brambles;
  on damaged {
    when :( :e.type !== DamageType.Piercing );
    :damage(DamageType.Piercing, 1, :e.source);
  }
}

/** Its bearer's next two attacks deal 2 more damage. */
define status {
  id 12 as Whetted;
  on increaseSkillDamage {
    usage 2;
    :e.increaseDamage(2);
  }
}
