define status {
  id 7230 as Padding;
  shield 3;
  duration 2;
}

define ability {
  id 7210 as Jab;
  key "fixture:jab";
  phases 0.1, 0.1, 0.2;
  cooldown 0.3;
  range 1.6;
  notify "fixture:strike", 0.15;
  on notify {
    :damage(DamageType.Physical, 10, :enemiesInArc(1.8, 90), { poise: 10 });
  }
}

define fighter {
  id 7200 as Tinker;
  health 25;
  poise 30;
  speed 12;
  abilities Jab;
  statuses Padding;
}
