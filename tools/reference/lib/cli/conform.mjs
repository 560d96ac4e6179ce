import fs from "node:fs";
import path from "node:path";
import { cachePath } from "../cache.mjs";
import { Client } from "../tester/client.mjs";
import { addExercised, coverageText } from "../tester/coverage.mjs";
import { explanation, implicated, summary } from "../tester/explain.mjs";
import { recording } from "../tester/recordings.mjs";
import { replay } from "../tester/replay.mjs";
import { fail, readOptions } from "./options.mjs";

const USAGE = `usage: conform [OPTIONS] -- COMMAND...
  --games N          how many games (default 100)
  --seed S           number of the first game (default 1); the games are S, S+1, ...
  --only ID,ID       build every deck around these definitions
  --plant ID,ID      put free cards in every deck that create these entities or cards
  --characters-only  no cards in the decks, except any that --only asks for
  --game-version V   play the cards and rules of an earlier version, such as v4.7.0
  --show GAME        play only this game and explain its first divergence
  --uncovered        list the definitions that the games never exercised
  --tally FILE       add up, over several runs, the definitions that identical games exercised
  --pack FOLDER      send this pack instead of the cached pool
  --timeout SECONDS  limit for each reply (default 30)`;
const LISTED = 10;

const options = readOptions(USAGE, {
  games: "integer",
  seed: "integer",
  only: "text",
  plant: "text",
  "characters-only": "flag",
  "game-version": "text",
  show: "integer",
  uncovered: "flag",
  tally: "text",
  pack: "text",
  timeout: "integer",
});
const { games = 100, seed = 1, timeout = 30, show, rest: command } = options;
if (command.length === 0 || games === 0) fail(USAGE);

if (!fs.existsSync(cachePath("pool", "index.json"))) {
  console.error("writing the card pool");
  await (await import("../pool/build.mjs")).buildPool(cachePath("pool"));
}
const index = JSON.parse(fs.readFileSync(cachePath("pool", "index.json"), "utf8"));
const nameOf = (id) => (index[id] ? `${id} ${index[id].kind} in ${index[id].file}` : `${id}`);
const gameVersion = options["game-version"];
const pool = gameVersion === undefined ? cachePath("pool", "current") : cachePath("pool");
const content = { packs: [path.resolve(options.pack ?? pool)], gameVersion };

if (gameVersion !== undefined) {
  const { playVersion, reference } = await import("../reference.mjs");
  if (!reference.versions.includes(gameVersion))
    fail(`--game-version: the reference has no ${gameVersion}, only ${reference.versions.join(", ")}`);
  playVersion(gameVersion);
}

async function plantedBy(list) {
  const { PLANTERS, plant } = await import("../tester/planting.mjs");
  const ids = list.split(",");
  for (const id of ids) {
    if (!Object.hasOwn(index, id)) fail(`--plant: the pool has no definition "${id}"`);
    if (!PLANTERS[index[id].kind]) fail(`--plant: no card can create ${nameOf(id)}; use --only`);
  }
  const { cards, pack } = plant(ids, index);
  content.packs.push(pack);
  return cards;
}

async function featuredBy(only) {
  const { sourcesOf } = await import("../play/decks.mjs");
  const featured = only.split(",").flatMap((id) => {
    if (!Object.hasOwn(index, id)) fail(`--only: ${id} is not a definition of the pool`);
    const sources = sourcesOf(Number(id), index);
    return sources.length > 0
      ? sources
      : fail(`--only: no character or deck card mentions ${id}; try --plant`);
  });
  return [...new Set(featured)].sort();
}

function readTally(file) {
  try {
    if (!fs.existsSync(file)) fs.writeFileSync(file, "[]");
    const ids = JSON.parse(fs.readFileSync(file, "utf8"));
    if (!Array.isArray(ids) || !ids.every(Number.isInteger)) throw new Error("it is not a JSON list of ids");
    return new Set(ids);
  } catch (error) {
    fail(`--tally: cannot use ${file}: ${error.message}`);
  }
}

const planted = options.plant ? await plantedBy(options.plant) : [];
const deckOptions = {
  featured: [...planted, ...(options.only ? await featuredBy(options.only) : [])],
  charactersOnly: !!options["characters-only"],
  gameVersion,
  plant: options.plant,
};
const numbers = show === undefined ? Array.from({ length: games }, (_, offset) => seed + offset) : [show];
const [recorded, matched, blame] = [new Set(), new Set(), new Map()];
const tally = options.tally === undefined ? undefined : readTally(options.tally);
const total = { diverged: 0, decisions: 0, agreed: 0 };
let client;

for (const number of numbers) {
  const game = await recording(number, deckOptions);
  if (game.cut) console.log(`game ${number}: compared only up to a failure of the reference: ${game.cut}`);
  if (!client || client.broken) client = new Client(command, timeout);
  const divergence = await replay(client, game, content);

  // A decision counts once everything up to and including the effect of its answer agrees.
  const decisions = game.steps.length - 1;
  total.decisions += decisions;
  total.agreed += divergence ? Math.max(0, divergence.step - 1) : decisions;
  addExercised(recorded, game.steps);
  addExercised(matched, game.steps.slice(0, divergence?.step));
  if (tally && !divergence) addExercised(tally, game.steps);
  if (!divergence) continue;

  for (const id of implicated(game, divergence)) blame.set(id, [...(blame.get(id) ?? []), number]);
  if (show !== undefined) console.log(`${explanation(game, divergence, nameOf)}\n`);
  else if (total.diverged < LISTED)
    console.log(`game ${number}, decision #${divergence.step}: ${summary(divergence).slice(0, 200)}`);
  total.diverged++;
}
client.close();

if (show === undefined) {
  if (total.diverged > LISTED) console.log(`... and ${total.diverged - LISTED} more games`);
  if (blame.size > 0) console.log("most often implicated:");
  for (const [id, where] of [...blame].sort(([, a], [, b]) => b.length - a.length).slice(0, 15)) {
    console.log(`  ${String(where.length).padStart(4)}  ${nameOf(id)} (--show ${where[0]})`);
  }
  if (options.uncovered)
    for (const id of Object.keys(index)) if (!(tally ?? recorded).has(Number(id))) console.log(`uncovered: ${nameOf(id)}`);
  console.log(`coverage of the games: ${coverageText(recorded, index)}`);
  if (total.diverged > 0) console.log(`coverage before divergence: ${coverageText(matched, index)}`);
}
if (tally) {
  fs.writeFileSync(options.tally, JSON.stringify([...tally]));
  console.log(`coverage of the tally: ${coverageText(tally, index)}`);
}
console.log(
  `identical ${numbers.length - total.diverged}/${numbers.length} games, ${total.agreed}/${total.decisions} decisions`,
);
process.exitCode = total.diverged === 0 ? 0 : 1;
