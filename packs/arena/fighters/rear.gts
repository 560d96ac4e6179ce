import { Slash } from "../abilities/melee";
import { Dodge } from "../abilities/movement";
import { ColdSnap, EmberBolt, Mend } from "../abilities/spells";

/**
 * @name Kiln Keeper
 * @description Carries the furnace's leftovers in his apron, and shares them freely.
 */
define fighter {
  id 803101 as Keeper;
  health 75;
  poise 40;
  speed 4.5;
  abilities EmberBolt, Dodge;
}

/**
 * @name Ice Cutter
 * @description Punishes those who stand together.
 */
define fighter {
  id 803102 as Cutter;
  health 95;
  poise 40;
  speed 4.5;
  abilities ColdSnap, Slash, Dodge;
}

/**
 * @name Bonesetter
 * @description Patches her friends up in the thick of it.
 */
define fighter {
  id 803103 as Bonesetter;
  health 130;
  poise 50;
  speed 4.5;
  abilities Slash, Mend;
}
