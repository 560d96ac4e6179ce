import { Brambles, Bulwark } from "./common";

/** A gambler with a coin up her sleeve. */
define hero {
  id 1 as Wren;
  health 60;
  statuses LuckyCoin;
  skills DoubleOrNothing, Kindle;
}

/** A smith who hits back. */
define hero {
  id 2 as Torvald;
  health 60;
  statuses Brambles, SoreLoser;
  skills Brace;
}

/** The first 1 that would lose a pot of 10 or more counts as a 2. */
define status {
  id 20 as LuckyCoin;
  on rolled {
    when :( :e.value === 1 && :pot >= 10 );
    usage 1;
    :e.setValue(2);
  }
}

/** A third of each pot that its bearer loses still hits the opponent. */
define status {
  id 21 as SoreLoser;
  on bust {
    when :( :e.value >= 3 );
    :damage(DamageType.Physical, Math.floor(:e.value / 3));
  }
}

/** Its bearer takes 3 piercing damage at the start of each of two turns. */
define status {
  id 22 as Burning;
  duration 2;
  on turnStart {
    :damage(DamageType.Piercing, 3, :self.master);
  }
}

/** Once a turn, toss a coin: double the pot, or lose it. */
define spell {
  id 30 as DoubleOrNothing;
  usage perRound, 1;
  when :( :pot > 0 );
  :setPot(:random([0, 2]) * :pot);
}

/** Deals 1 fire damage, and sets the opponent burning. */
define spell {
  id 31 as Kindle;
  cost 5;
  when :( !:opponent.hasStatus(Burning) );
  :damage(DamageType.Fire, 1);
  :opponent.addStatus(Burning);
}

/** Raises a Bulwark. */
define spell {
  id 32 as Brace;
  cost 2;
  when :( !:self.master.hasStatus(Bulwark) );
  :characterStatus(Bulwark);
}
