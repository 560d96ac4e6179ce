/**
 * @name Doctor Quill
 * @description His leeches are free. The bill is for taking them off.
 */
define character {
  id 900800 as Quill;
  tags hydro, sword;
  health 9;
  energy 2;
  skills Lancet, ApplyLeeches, SettleAccounts;
}

/**
 * @name Lancet
 * @description Deal 2 Physical damage.
 */
define skill {
  id 900801 as Lancet;
  skillType normal;
  cost DiceType.Void, 3;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Apply Leeches
 * @description Deal 3 Hydro damage and give the target 2 Blood Debt.
 */
define skill {
  id 900802 as ApplyLeeches;
  skillType elemental;
  cost DiceType.Hydro, 2;
  cost DiceType.Void, 1;
  :damage(DamageType.Hydro, 3);
  :characterStatus(BloodDebt, $.opp.active);
}

/**
 * @name Blood Debt
 * @description Healing pays off this debt, point for point, before it restores any health. Stacks
 * up to 4.
 */
define status {
  id 900811 as BloodDebt;
  tags bondOfLife;
  variable owed, 2 { append; range 4 };
  on decreaseHealed {
    const paid = Math.min(:e.expectedValue, :getVariable("owed"));
    :e.decreaseHeal(paid);
    :addVariable("owed", -paid);
    if (:getVariable("owed") === 0) {
      :dispose();
    }
  }
}

/**
 * @name Settle Accounts
 * @description Every enemy takes its Blood Debt as piercing damage, and is free of it. Then deal 3
 * Hydro damage.
 */
define skill {
  id 900803 as SettleAccounts;
  skillType burst;
  cost DiceType.Hydro, 2;
  cost DiceType.Void, 1;
  cost DiceType.Energy, 2;
  for (const patient of :queryAll($.opp.character)) {
    const debt = patient.hasStatus(BloodDebt);
    if (debt) {
      :damage(DamageType.Piercing, debt.getVariable("owed"), patient);
      :dispose(debt);
    }
  }
  :damage(DamageType.Hydro, 3);
}

/**
 * @name Compound Interest
 * @description Talent of Doctor Quill. End phase: each enemy with Blood Debt takes 1 piercing
 * damage.
 */
define card {
  id 900821 as CompoundInterest;
  cost DiceType.Hydro, 1;
  cost DiceType.Void, 1;
  talent Quill, none {
    on endPhase {
      :damage(DamageType.Piercing, 1, $.opp.character.has($.typeStatus.tag("bondOfLife")));
    }
  }
}
