import { Brambles, Bulwark, Whetted } from "./shared.gts";

define character { id 1 as Raider; health 10; skills Jab, Keen; }
define character { id 2 as Warden; health 10; skills Jab, Braced; }
define character { id 3 as Squire; skills Jab; }
define character { id 4 as Page; skills Jab; }
define skill { id 5 as Jab; skillType normal; :damage(DamageType.Physical, 2); }
define skill { id 6 as Keen; skillType passive { on battleBegin { :characterStatus(Whetted); } } }
define skill {
  id 7 as Braced;
  skillType passive { on battleBegin { :characterStatus(Bulwark); :characterStatus(Brambles); } }
}
