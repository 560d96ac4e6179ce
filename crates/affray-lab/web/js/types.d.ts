// What the lab sends. Views and questions are those of `affray serve`.

type Ruleset = "duel" | "table" | "arena";
type Cell = [number, number];
type Child = Node | string | number | false | null | undefined | Child[];

interface Place {
  path: string;
  line: number;
  column: number;
}
interface Excerpt {
  first: number;
  lines: string[];
}
interface Caption {
  name: string;
  text: string;
}
interface Choice {
  key: string;
  name: string;
}

interface Diagnostic {
  location: Place | null;
  severity: "error" | "warning";
  message: string;
  help: string | null;
  excerpt: Excerpt | null;
}

interface Content {
  ruleset: Ruleset;
  rulesets: Ruleset[];
  packs: string[];
  version: number;
  isBroken: boolean;
  diagnostics: Diagnostic[];
  choices: Choice[];
}

interface Entry {
  depth: number;
  type: "event" | "ran" | "skipped" | "stage" | "effect" | "cue";
  name?: string;
  definition?: string;
  location?: Place | null;
  reason?: string;
  stage?: string;
  value?: number;
  text?: string;
  arguments?: string[];
}

interface Notice {
  serial: number;
  kind: "replayed" | "differs" | "stopped" | "swapped" | "refused" | "fault";
  at: number;
  message: string;
}

interface Battle {
  ruleset: Ruleset;
  serial: number;
  at: number;
  last: number;
  isRunning: boolean;
  speed: number;
  line: number;
  lines: number;
  notice: Notice | null;
  board: any;
}

interface Moment {
  at: number;
  deed: { seat: number; type: string; name: string } | null;
  entries: Entry[];
}
interface Change {
  seat: number;
  character: number | null;
  what: string;
  name: string;
  by: number;
  chance: number;
}

interface Turns<View, Offer, Words> {
  seat: number | null;
  view: View;
  pending: { kind: string; min: number; max: number; picked?: number; options: Offer[] } | null;
  winners: number[] | null;
  log: Moment[];
  /** The picks so far of an answer that takes several. */
  trail: Offer[];
  words: Words;
}

type Cost = Record<string, number>;
interface Entity {
  id: number;
  vars: Record<string, number>;
}
interface DuelCard extends Entity {
  attachments: Entity[];
}
interface Position {
  seat: number;
  zone: string;
  character?: number;
  index: number;
}
interface Character extends Entity {
  alive: boolean;
  health: number;
  maxHealth: number;
  energy: number;
  maxEnergy: number;
  aura: string[];
  entities: Entity[];
}
interface Side {
  active: number | null;
  declaredEnd: boolean;
  dice: (string | null)[];
  characters: Character[];
  hand: (DuelCard | null)[];
  pile: unknown[];
  combatStatuses: Entity[];
  summons: Entity[];
  supports: Entity[];
}
interface DuelOffer {
  type?: string;
  hand?: number;
  id?: number;
  die?: number;
  into?: string;
  character?: number;
  targets?: Position[];
  cost?: Cost;
  fast?: boolean;
}
interface Printed extends Caption {
  sort: string;
  element: string | null;
  cost: Cost | null;
  skills: [number, Cost][];
  skillIds: number[];
}
type Duel = Turns<
  { phase: string; round: number; turn: number; players: Side[] },
  DuelOffer,
  { printed: Record<number, Printed>; skills: Record<number, Caption>; hints: [Position, string][] }
>;

interface Face {
  key: string;
  name: string;
  suit: string;
  number: number;
}
interface TableCard extends Face {
  id: number;
  countsAs?: Face;
}
interface Pile {
  count: number;
  known: TableCard[];
}
interface Player {
  general: Choice;
  role: string | null;
  kingdom: string;
  hp: number;
  maxHp: number;
  shield: number;
  dead: boolean;
  dying: boolean;
  chained: boolean;
  faceUp: boolean;
  drank: number;
  hand: Pile;
  equipment: Pile;
  judgements: Pile;
  piles: Record<string, Pile>;
  sealedSlots: string[];
  skills: Choice[];
  statuses: (Choice & { vars: Record<string, number> })[];
}
interface TableOffer {
  type: string;
  card?: TableCard | null;
  owner?: number | null;
  seat?: number;
  skill?: Choice;
}
type Table = Turns<
  {
    round: number;
    current: number;
    phase: string | null;
    players: Player[];
    drawPile: Pile;
    discardPile: Pile;
    processing: Pile;
  },
  TableOffer,
  {
    texts: Record<string, string>;
    sorts: Record<string, string>;
    piles: Record<string, string>;
    marks: Caption[][];
    banners: Caption[];
    reason: Caption | null;
    prompt: string | null;
    options: (string | null)[];
  }
>;

type Fighter = [
  x: number,
  z: number,
  facing: number,
  radius: number,
  health: number,
  poise: number,
  team: number,
  kind: number,
  phase: number,
  progress: number,
  statuses: number[],
];
interface Gauge {
  name: string;
  value: number;
  most: number | null;
}
interface Sheet {
  fighter: number;
  text: string;
  gauges: Gauge[];
  statuses: (Caption & { id: number; remaining: number | null; vars: [string, number][] })[];
  abilities: (Caption & { cooldown: number; fullCooldown: number; isReady: boolean })[];
  run: { name: string; phase: string; phases: number[]; elapsed: number } | null;
}
interface Figure {
  at: number;
  entry: number;
  fighter: number;
  x: number;
  z: number;
  amount: number;
  isHealing: boolean;
  remark: string | null;
}
interface Arena {
  size: Cell;
  walls: Cell[];
  kinds: string[];
  firstOfSecondTeam: number;
  fighters: Fighter[];
  projectiles: [x: number, z: number, heading: number, radius: number, team: number][];
  routes: [fighter: number, corners: Cell[]][];
  shapes: [at: number, team: number, x: number, z: number, radius: number, facing: number, spread: number][];
  figures: Figure[];
  hero: Sheet | null;
  inspected: Sheet | null;
  winners: number[] | null;
  isRecordable: boolean;
}

interface Rated {
  key: string;
  name: string;
  wins: number;
  losses: number;
  rate: number | null;
  interval: [number, number] | null;
}
interface Batch {
  ruleset: Ruleset;
  games: number;
  played: number;
  isRunning: boolean;
  version: number;
  seconds: number;
  errors: number;
  failures: { seed: number; message: string }[];
  failure: string | null;
  rankings: { sort: string; rows: Rated[] }[];
  heat: (Choice & { cells: Rated[] })[];
}

interface Why {
  at: number;
  entries: Entry[];
  focus: number;
  source: (Excerpt & { place: Place }) | null;
}
