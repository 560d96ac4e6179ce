// Content that uses most of the arena at once. The pinned checksum depends on every figure here.

const Rally = customEvent("rally");

define attribute { id 1; name maxStamina; initial 40; }
define attribute { id 2; name stamina; initial 40; max maxStamina; regen 11.3; }

define status {
  id 10 as Burn; duration 1.7; period 0.3; variable stacks, 1 { append 4; };
  on tick { :damage(DamageType.Pyro, 0.7 * :getVariable("stacks"), :self.master); }
}
define status {
  id 11 as Chill; duration 0.9; variable stacks, 1 { append 3; }; conflictWith Burn;
  modifier speed { multiply 0.83; per stacks; }
  modifier maxStamina { add -7; }
}
define status { id 12 as Ward; shield 9, 20; duration 3; on selfDispose { :cue("shatter"); } }
define status {
  id 13 as Thorns; noDefaultDispose;
  on damaged {
    when :( :e.isAttack() && :chance(0.6) );
    usage perRound, 2;
    :damage(DamageType.Piercing, :e.value / 3);
  }
}
define status { id 14 as Daze; duration 0.25; tags disableSkill; on selfEnter { :interrupt(:self.master); } }
define status {
  id 15 as Mettle; noDefaultDispose; period 1.1;
  on tick { :recoverPoise(9, :self.master); }
  on staggered { :characterStatus(Daze); }
  on dealDefeat { :emitCustomEvent(Rally, [3.5]); }
  on Rally { listenTo samePlayer; :heal(:e.arg[0], :self.master); :characterStatus(Fury); }
  on arrive { :characterStatus(Ward); }
}
define status {
  id 16 as Fury; modifier maxHealth { add 12; }
  on multiplySkillDamage { usage 3; :e.multiplyDamage(1.35); }
}

define ability {
  id 20 as Slash; phases 0.11, 0.07, 0.2; cooldown 0.2; cost stamina, 6; cancelWindow 0.18, 0.38;
  on windup { const enemy = :nearestEnemy(); if (enemy) { :face(enemy); } }
  on active {
    const struck = :enemiesInArc(2.5, 130);
    :damage(DamageType.Physical, 8.3, struck, { poise: 14, knockback: 2 });
    :characterStatus(:random([Burn, Chill]), struck);
    :hitStop(0.04, struck);
  }
}
define ability {
  id 21 as Bolt; phases 0.15, 0.05, 0.1; cooldown 0.5; cost stamina, 9; notify "cast:loose", 0.16;
  on notify {
    const enemy = :nearestEnemy();
    if (enemy) { :face(enemy); }
    :launch("Damage.Arcane", 6.1, { speed: 13, range: 9, poise: 26, status: Burn });
  }
}
define ability {
  id 22 as Riposte; phases 0.03, 0.3, 0.1; group blocking; window parry, 0.03, 0.15; window guard, 0.03, 0.33;
  on parry { :characterStatus(Daze, :e.source); }
}
define ability {
  id 23 as Dash; key "combat-ability:dash"; window invulnerable, 0.04, 0.2; modifier speed { multiply 1.9; }
  on active { :moveForward(); }
  on recover { :stop(); }
}

define fighter { id 30 as Knight; health 70; poise 40; abilities Slash, Bolt, Riposte, Dash; statuses Thorns, Mettle; }
define fighter { id 31 as Mage; health 45; speed 4.2; abilities Slash, Bolt, Riposte, Dash; statuses Mettle, Ward; }
