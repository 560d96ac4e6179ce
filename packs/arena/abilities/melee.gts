import { Dodge } from "./movement";

/**
 * @name Slash
 * @description Deal 10 Physical damage in a narrow arc. Once it has landed, any ability may cut it short.
 */
define ability {
  id 802001 as Slash;
  key "combat-ability:light-attack";
  cooldown 0.6;
  cost stamina, 8;
  range 1.6;
  notify "pit:strike", 0.15;
  cancelWindow 0.22, 0.4;
  on notify {
    const struck = :enemiesInArc(1.8, 90);
    :cue("swish");
    :damage(DamageType.Physical, 10, struck, { poise: 10 });
    if (struck.length > 0) {
      :hitStop(0.04, [:self.master, ...struck]);
    }
  }
}

/**
 * @name Cleave
 * @description Deal 20 Physical damage in a wide arc, hard enough to stagger. Only Dodge can cut its recovery short.
 */
define ability {
  id 802002 as Cleave;
  key "combat-ability:heavy-attack";
  cooldown 2.5;
  cost stamina, 25;
  range 2;
  notify "pit:strike", 0.4;
  cancelWindow 0.51, 0.93, Dodge;
  on windup {
    :cue("glint");
  }
  on notify {
    const struck = :enemiesInArc(2.4, 150);
    :damage(DamageType.Physical, 20, struck, { poise: 30, knockback: 4 });
    if (struck.length > 0) {
      :cue("shake");
      :hitStop(0.1, [:self.master, ...struck]);
    }
  }
}
