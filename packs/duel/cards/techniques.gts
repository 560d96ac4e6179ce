// A technique lends its holder one more skill, until its uses run out.

/**
 * @name Swivel Gun
 * @description Technique: Grapeshot, 2 uses.
 */
define card {
  id 910301 as SwivelGun;
  cost DiceType.Void, 1;
  technique {
    /**
     * @name Grapeshot
     * @description Deal 1 Physical damage, and 1 piercing damage to each enemy on standby.
     */
    skill {
      id 910311 as Grapeshot;
      cost DiceType.Void, 2;
      usage 2;
      :damage(DamageType.Piercing, 1, $.opp.standby);
      :damage(DamageType.Physical, 1);
    }
  }
}

/**
 * @name Tame Otter
 * @description Technique: Fetch, 3 uses.
 */
define card {
  id 910302 as TameOtter;
  cost DiceType.Void, 1;
  technique {
    /**
     * @name Fetch
     * @description Deal 1 Hydro damage and draw a food card.
     */
    skill {
      id 910312 as Fetch;
      cost DiceType.Void, 1;
      usage 3;
      :damage(DamageType.Hydro, 1);
      :drawCards(1, { withTag: "food" });
    }
  }
}
