import { Brambles, Bulwark, Whetted } from "./shared.gts";

define fighter { id 1 as Raider; health 10; abilities Jab; statuses Whetted; }
define fighter { id 2 as Warden; health 10; statuses Bulwark, Brambles; }
define ability { id 5 as Jab; phases 0.1, 0.1, 0.1; on active { :damage(DamageType.Physical, 2); } }
