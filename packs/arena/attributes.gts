/**
 * @name Most Stamina
 * @description How much stamina a fighter can hold.
 */
define attribute {
  id 800001 as MaxStamina;
  name maxStamina;
  initial 100;
}

/**
 * @name Stamina
 * @description Abilities spend it, and it comes back at 14 a second.
 */
define attribute {
  id 800002 as Stamina;
  name stamina;
  initial 100;
  max maxStamina;
  regen 14;
}
