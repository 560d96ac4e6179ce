// What the lab refuses. Every request goes to a lab that the test has started.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { chinese } from "../web/js/words/chinese.js";
import { affray, copyOfPack, startLab } from "./harness.js";

const UPGRADE = {
  "connection": "upgrade",
  "upgrade": "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

function statusOf(url, path, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const answered = (response) => {
      resolve(response.statusCode);
      response.socket.destroy();
    };
    request(url, { path, method, headers, agent: false }, answered).on("upgrade", answered).on("error", reject).end();
  });
}

test("a foreign Host or Origin is refused on every route", async (context) => {
  const { url } = await startLab(context);
  const { host, hostname, port } = new URL(url);
  assert.equal(hostname, "127.0.0.1");
  const foreign = [
    ...["other.test", `other.test:${port}`, `localhost.other.test:${port}`, `127.0.0.1:${port}.other.test`].map(
      (host) => ({ host }),
    ),
    ...["http://other.test", "null", `http://127.0.0.1:${Number(port) + 1}`, `https://${host}`].map((origin) => ({
      origin,
    })),
    { host: "other.test", origin: "http://other.test" },
  ];
  for (const [path, headers, method, usual] of [
    ["/", {}, "GET", 200],
    ["/recording", {}, "GET", 200],
    ["/rpc", {}, "POST", 204],
    ["/rpc", UPGRADE, "GET", 101],
  ]) {
    for (const own of [
      {},
      { origin: `http://${host}` },
      { host: `localhost:${port}`, origin: `http://localhost:${port}` },
    ]) {
      assert.equal(await statusOf(url, path, { ...headers, ...own }, method), usual);
    }
    for (const other of foreign)
      assert.equal(await statusOf(url, path, { ...headers, ...other }, method), 403, JSON.stringify(other));
  }
});

test("nothing outside the pack is served", async (context) => {
  const { path } = copyOfPack(context, "duel");
  const outside = join(path, "../outside.gts");
  writeFileSync(outside, "define status { id 1 as Outside; }");
  const { url, call, send } = await startLab(context, [path]);
  for (const target of ["/../eslint.config.js", "/js/../../eslint.config.js", "/%2e%2e/eslint.config.js", outside]) {
    assert.equal(await statusOf(url, target), 404);
  }
  assert.match((await call("lab.source", { path: join(path, "characters/maren.gts"), line: 1 })).lines.join(), /Maren/);
  const refusal = async (method, params) => (await send(method, params)).error.message;
  for (const target of [outside, `${path}/../outside.gts`]) {
    assert.match(await refusal("lab.source", { path: target, line: 1 }), /the packs have no line/);
    assert.match(
      await refusal("game.new", { packs: [target], ruleset: "arena" }),
      /only the packs that it was started with/,
    );
    assert.match(await refusal("lab.new", { sides: [target, target] }), /the packs have no deck/);
    assert.match(await refusal("lab.simulate", { setups: target }), /unknown field `setups`/);
  }
});

test("it speaks the protocol of `serve`, and a refused call changes nothing", async (context) => {
  const { call, send } = await startLab(context);
  const { game, pending } = await call("game.new", { ruleset: "table", seed: 7, setup: { seats: 3 } });
  assert.equal((await call("game.view", { game, seat: pending[0].seat })).players.length, 3);

  const before = await call("lab.state");
  const refused = [
    ["lab.answer", { at: 0, answer: { pick: [99] } }, /99/],
    ["lab.answer", { at: 7, answer: { pick: [] } }, /no question of yours is open at move 7/],
    ["lab.open", { name: "notes.txt", text: "hello" }, /cannot open notes.txt: it is not an Affray save/],
    ["lab.new", { seed: 0 }, /seed/],
    ["lab.sit", { seat: 2 }, /no seat 2/],
    ["lab.run", { speed: 0 }, /speed/],
    ["lab.simulate", { games: 0 }, /games/],
    ["lab.wall", { cell: [0, 0], isUp: true }, /no method `lab.wall`/],
  ];
  for (const [method, params, message] of refused) assert.match((await send(method, params)).error.message, message);
  assert.deepEqual(await call("lab.state"), before);
});

test("a port in use and a missing pack get clear messages", async (context) => {
  const { port } = new URL((await startLab(context)).url);
  const failure = (...args) => {
    const { status, stdout, stderr } = spawnSync(affray, ["lab", "--no-open", ...args], { encoding: "utf8" });
    assert.deepEqual([status, stdout], [1, ""]);
    return stderr;
  };
  assert.match(failure("--port", port), new RegExp(`port ${port} is in use.*--port`));
  assert.match(failure("--port", "0", "no-such-pack"), /cannot read no-such-pack/);
});

test("each of the page's own sentences has its Chinese, with the same gaps", () => {
  const folder = join(import.meta.dirname, "../web/js");
  const code = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  const sentences = [...code.join().matchAll(/\b(?:t|rich)\("([^"]*)"/g)].map(([, english]) => english);
  const gaps = (text) => String(text?.match(/\{\d\}/g)?.sort());
  assert.ok(sentences.length > 200);
  assert.deepEqual(
    sentences.filter((english) => !chinese[english] || gaps(chinese[english]) !== gaps(english)),
    [],
  );
});
