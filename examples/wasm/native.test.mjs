// The module at AFFRAY_WASM gives what the command at AFFRAY gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { loadAffray } from "./affray.mjs";
import { playArena, playDuel } from "./games.mjs";

const call = await loadAffray(readFileSync(process.env.AFFRAY_WASM));
const native = (args, input) => execFileSync(process.env.AFFRAY, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });

for (const play of [playDuel, playArena]) {
  test(`every reply to ${play.name} is that of affray serve`, async () => {
    // A new module, so that its games are numbered as a new server's are.
    const fresh = await loadAffray(readFileSync(process.env.AFFRAY_WASM));
    const [requests, results] = [[], []];
    play((method, params) => {
      requests.push(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
      results.push(fresh(method, params));
      return results.at(-1);
    });
    const replies = native(["serve"], requests.join("\n")).trimEnd().split("\n");
    assert.ok(results.length > 50);
    assert.deepEqual(results, replies.map((reply) => JSON.parse(reply).result));
  });
}

for (const [ruleset, bots, games] of [
  ["duel", ["random"], 24],
  ["duel", ["search", "greedy"], 1],
  ["table", ["random"], 6],
  ["arena", ["brawler"], 6],
]) {
  test(`${bots.join(" against ")} in ${ruleset} has the checksum of affray sim`, () => {
    const plan = { games, seed: 7, ...(bots.includes("search") && { iterations: 4 }) };
    const flags = Object.entries({ ruleset, bots, ...plan }).map(([name, value]) => `--${name}=${value}`);
    const wanted = JSON.parse(native(["sim", "--json", ...flags]));
    const got = call("simulate", { ruleset, plan: { bots, ...plan } });
    assert.deepEqual([got.checksum, got.decisions, got.errors], [wanted.checksum, wanted.decisions, 0]);
  });
}

test("content comes as text, and an endless handler fails only its game", () => {
  const status = readFileSync(new URL("../../bindings/c/tests/packs/endless/descent.gts", import.meta.url), "utf8");
  const files = {
    "descent.gts": status,
    "diver.gts": `
      define ability { id 3; key "combat-ability:light-attack"; range 99; on active { :damage(DamageType.Physical, 1, :self.master); } }
      define fighter { id 2; abilities 3; statuses 1; }`,
  };
  const setups = [{ seed: 1, setup: { teams: [[2], [2]] } }];
  const report = call("simulate", { ruleset: "arena", files, plan: { games: 2, setups } });
  assert.equal(report.errors, 2);
  assert.match(JSON.stringify(report), /descent\.gts/);
  assert.throws(() => call("simulate", { files: { "typo.gts": "define status { id 1; duartion 2; }" } }), /typo\.gts:1/);
});

test("what a module lacks is an error, and it goes on", () => {
  assert.throws(() => call("game.new", { ruleset: "arena", packs: ["packs/arena"] }), { code: -32000 });
  assert.throws(() => call("simulate", { plan: { bots: ["search"], think_ms: 5 } }), /needs a clock/);
  const { game } = call("game.new", { ruleset: "arena" });
  call("game.close", { game });
  assert.throws(() => call("game.state", { game }), { code: -32602 });
  assert.equal(playArena(call).hits, 7);
});
