import { Burn, Slow } from "../statuses/ailments";
import { Shield } from "../statuses/boons";

/**
 * @name Ember Bolt
 * @description Throw a coal that deals 7 Pyro damage and adds a stack of Burn.
 */
define ability {
  id 802301 as EmberBolt;
  phases 0.3, 0.05, 0.25;
  cooldown 1;
  cost stamina, 12;
  range 9;
  on active {
    :launch(DamageType.Pyro, 7, { speed: 18, range: 12, radius: 0.3, poise: 4, status: Burn });
  }
}

/**
 * @name Cold Snap
 * @description Deal 9 Cryo damage to the nearest enemy and those around it, and Slow them.
 */
define ability {
  id 802302 as ColdSnap;
  phases 0.5, 0.1, 0.3;
  cooldown 1.8;
  cost stamina, 20;
  range 7;
  on active {
    const centre = :nearestEnemy();
    if (centre && centre.distanceTo(:self.master) < 9) {
      const chilled = :enemiesInCircle(1.5, centre);
      :cue("frost", centre);
      :damage(DamageType.Cryo, 9, chilled, { poise: 8 });
      :characterStatus(Slow, chilled);
    }
  }
}

/**
 * @name Mend
 * @description Heal the most injured ally nearby by 22, and give it a Shield.
 */
define ability {
  id 802303 as Mend;
  key "combat-ability:heal";
  cooldown 3.5;
  cost stamina, 30;
  range 8;
  on active {
    const allies = :alliesInCircle(10).toSorted((a, b) => a.health / a.maxHealth - b.health / b.maxHealth);
    :heal(22, allies[0]);
    :characterStatus(Shield, allies[0]);
    :cue("glow", allies[0]);
  }
}
