// What every fighter of the crowd carries: a modifier, a handler that hits back, and one that runs on a clock.

define status {
  id 1 as Plating;
  variable soaked, 0;
  modifier speed { multiply 0.9 };
  on decreaseDamaged {
    when :( :e.value > 2 );
    :e.decreaseDamage(1);
    :addVariable("soaked", 1);
  }
}

define status {
  id 2 as Barbs;
  duration 1e6;
  on damaged {
    when :( :e.type !== DamageType.Piercing );
    :damage(DamageType.Piercing, 1);
  }
}

define status {
  id 3 as Mending;
  period 0.5;
  on tick {
    :heal(1, :self.master);
  }
}
