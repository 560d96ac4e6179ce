/**
 * @name Dash
 * @description Rush forward at two and a half times the usual speed.
 */
define ability {
  id 802101 as Dash;
  key "combat-ability:dash";
  cooldown 4;
  cost stamina, 15;
  range 9;
  modifier speed { multiply 2.5; }
  modifier acceleration { multiply 8; }
  on active {
    :moveForward();
    :cue("dust");
  }
  on recover {
    :stop();
  }
  on cancelled {
    :stop();
  }
}

/**
 * @name Dodge
 * @description Leap back. Nothing can hurt you in the air.
 */
define ability {
  id 802102 as Dodge;
  key "combat-ability:dodge";
  cooldown 5;
  cost stamina, 20;
  range 2.5;
  window invulnerable, 0.08, 0.36;
  modifier speed { multiply 2; }
  modifier acceleration { multiply 8; }
  on active {
    :moveBack();
  }
  on recover {
    :stop();
  }
  on cancelled {
    :stop();
  }
}
