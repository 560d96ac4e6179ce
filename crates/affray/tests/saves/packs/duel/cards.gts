define character {
  id 7100 as Tinker;
  tags pyro, sword;
  health 6;
  energy 2;
  skills Jab, Rummage;
}

define character {
  id 7101 as Tailor;
  tags hydro, sword;
  health 6;
  energy 2;
  skills Jab, Rummage;
}

define character {
  id 7102 as Sailor;
  tags cryo, sword;
  health 6;
  energy 2;
  skills Jab, Rummage;
}

define skill {
  id 7110 as Jab;
  skillType normal;
  cost DiceType.Void, 2;
  :damage(DamageType.Physical, 2);
}

// It asks three questions before it is over.
define skill {
  id 7111 as Rummage;
  skillType elemental;
  cost DiceType.Void, 3;
  :damage(DamageType.Pyro, 2);
  :selectAndCreateHandCard([Plaster, Pebble]);
  :rerollDice(1);
  :switchCards();
}

define card {
  id 7120 as Plaster;
  addTarget $.my.character;
  :characterStatus(Padding, :e.targets[0]);
}

define card {
  id 7121 as Pebble;
  cost DiceType.Aligned, 1;
  :damage(DamageType.Physical, 1, $.opp.active);
}

define status {
  id 7130 as Padding;
  shield 1;
}
