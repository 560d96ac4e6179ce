/**
 * @name Captain Ashby
 * @description She lights false beacons for a living and forgets nothing.
 */
define character {
  id 901000 as Ashby;
  tags pyro, sword;
  health 10;
  energy 2;
  skills Cutlass, FalseBeacon, Reckoning;
}

/**
 * @name Cutlass
 * @description Deal 2 Physical damage.
 */
define skill {
  id 901001 as Cutlass;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name False Beacon
 * @description Deal 3 Pyro damage, then lure your opponent's weakest standby character in.
 */
define skill {
  id 901002 as FalseBeacon;
  skillType elemental;
  cost DiceType.Pyro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Pyro, 3);
  const weakest = :query($.opp.standby.orderBy("health").limit(1));
  if (weakest) {
    :switchActive(weakest);
  }
}

/**
 * @name Book of Grudges
 * @description Counts the hits that each side has taken. An extension belongs to the game rather
 * than to a player, so it remembers what no entity was there to see.
 */
define extension {
  idHint 901011 as BookOfGrudges;
  schema ({ hits: "pair<number>" });
  initialState ({ hits: [0, 0] });
  mutateWhen onDamageOrHeal, ((book, e) => {
    if (e.isDamageTypeDamage()) {
      book.hits[e.targetWho] += 1;
    }
  });
}

/**
 * @name Reckoning
 * @description Deal 3 Pyro damage, and 1 more for every 3 hits that your side has taken this game,
 * up to 7 in all.
 */
define skill {
  id 901003 as Reckoning;
  skillType burst;
  cost DiceType.Pyro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  associateExtension BookOfGrudges;
  const hits = :getExtensionState().hits[:self.who];
  :damage(DamageType.Pyro, Math.min(3 + Math.floor(hits / 3), 7));
}

/**
 * @name Short Fuse
 * @description Talent of Captain Ashby. Once a round, after she takes damage, she gains 1 energy.
 */
define card {
  id 901021 as ShortFuse;
  cost DiceType.Pyro, 1;
  talent Ashby, none {
    on damaged {
      usage perRound, 1;
      :gainEnergy(1, :self.master);
    }
  }
}
