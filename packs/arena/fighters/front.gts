import { Block, Parry } from "../abilities/defence";
import { Cleave, Slash } from "../abilities/melee";
import { Dash, Dodge } from "../abilities/movement";
import { LifeSteal, Thorns } from "../statuses/boons";

/**
 * @name Briar Warden
 * @description Slow, broad, and painful to hit.
 */
define fighter {
  id 803001 as Warden;
  health 140;
  poise 90;
  speed 4;
  radius 0.7;
  abilities Slash, Cleave, Block;
  statuses Thorns;
}

/**
 * @name Sand Dancer
 * @description Never where the blow lands, and never out of breath.
 */
define fighter {
  id 803002 as Dancer;
  health 130;
  poise 50;
  speed 6;
  acceleration 30;
  base maxStamina, 140;
  base stamina, 140;
  abilities Slash, Cleave, Parry, Dodge;
}

/**
 * @name Red Reaver
 * @description Mends her own wounds by making others.
 */
define fighter {
  id 803003 as Reaver;
  health 90;
  poise 60;
  speed 5;
  abilities Slash, Cleave, Dash;
  statuses LifeSteal;
}
