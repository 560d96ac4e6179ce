import { Brambles, Bulwark, Whetted } from "./shared.gts";

define general raider { kingdom wild; health 10; skills keen, jab; }
define general warden { kingdom wild; health 10; skills braced; }
define skill keen { compulsory; on gameStart { :characterStatus(Whetted); } }
define skill braced { compulsory; on gameStart { :characterStatus(Bulwark); :characterStatus(Brambles); } }
define skill jab { active { :damage(DamageType.Physical, 2, :player.others); } }
