// Usage: node main.mjs MODULE.wasm

import { readFileSync } from "node:fs";

import { loadAffray } from "./affray.mjs";
import { playArena, playDuel } from "./games.mjs";

const call = await loadAffray(readFileSync(process.argv[2]));
console.log("a duel:", playDuel(call));
console.log("an arena fight:", playArena(call));
for (const ruleset of ["duel", "arena", "table"]) {
  const { games, wins, checksum } = call("simulate", { ruleset, plan: { games: 10, seed: 7 } });
  console.log(`bots' games of ${ruleset}:`, { games, wins, checksum });
}
