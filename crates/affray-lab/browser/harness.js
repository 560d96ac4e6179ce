// Starts a lab and a page on it. A test fails if the page reports any error, or asks anyone but the lab for anything.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../../..");
export const affray = process.env.AFFRAY ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/affray");

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** `context` is a test's, or anything else that runs what is given to its `after` at the end. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "affray-lab-"));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A copy of a starter pack, to edit. */
export function copyOfPack(context, ruleset) {
  const path = join(scratchFolder(context), "my-pack");
  cpSync(join(root, "packs", ruleset), path, { recursive: true });
  const edit = (file, from, to) => {
    const text = readFileSync(join(path, file), "utf8");
    assert.ok(text.includes(from), `${file} has ${from}`);
    writeFileSync(join(path, file), text.replace(from, to));
  };
  return { path, edit };
}

export async function startLab(context, args = []) {
  const process = spawn(affray, ["lab", "--port", "0", "--no-open", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => process.kill());
  const [line] = await once(createInterface(process.stdout), "line");
  const [url] = /http:\S+/.exec(line);
  const send = async (method, params = {}) =>
    (
      await fetch(`${url}rpc`, { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) })
    ).json();
  const call = async (method, params) => {
    const { result, error } = await send(method, params);
    assert.equal(error, undefined);
    return result;
  };
  return { url, send, call, pid: process.pid, battle: async () => (await call("lab.state")).battle };
}

export async function openPage(browser, url, { listens, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    locale: "en",
    reducedMotion: "reduce",
    ...options,
  });
  const [problems, received] = [[], []];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => problems.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || problems.push(`asked for ${request.url()}`));
  if (listens)
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(JSON.parse(payload))));
  const finish = async () => {
    await page.close();
    assert.deepEqual(problems, []);
  };
  return { page, received, finish };
}

/** Runs a test with a lab and a page on it. `prepare` may call the lab before the page opens. */
export async function visit(context, browser, { args, prepare, ...options }, work) {
  const lab = await startLab(context, args);
  await prepare?.(lab);
  const { page, received, finish } = await openPage(browser, lab.url, options);
  context.after(() => page.close());
  await page.goto(lab.url);
  await work({ lab, page, received });
  await finish();
}

/** The point that the timeline shows, and its last. */
export async function position(page) {
  return (
    await page
      .locator(".position")
      .evaluate((output) => output.firstChild.textContent + output.childNodes[1].textContent)
  )
    .split(" / ")
    .map(Number);
}

export async function reaches(page, at) {
  await page.waitForFunction((wanted) => document.querySelector(".position b")?.textContent === String(wanted), at);
}

/** Clicks legal moves, those that fit the earlier selectors first, until the game ends or `isEnough` says so. */
export async function play(page, preferred, isEnough = () => false) {
  const lookUnlike = (old) => {
    const look = `${document.querySelector(".position").textContent} ${document.querySelectorAll(".chosen").length}`;
    return look !== old && look;
  };
  for (;;) {
    await page.locator(".prompt.asking, .prompt.over").waitFor();
    if ((await page.locator(".prompt.over").count()) || (await isEnough())) return;
    const before = await page.evaluate(lookUnlike);
    const selector = await page.evaluate(
      (all) => all.find((each) => document.querySelector(each)),
      [...preferred, ".legal"],
    );
    // Cards overlap from the right.
    await page
      .locator(selector)
      .first()
      .click({ position: { x: 12, y: 12 } });
    await page.waitForFunction(lookUnlike, before);
  }
}

export const DUEL_MOVES = [
  "[data-spot=confirm]",
  ".skill.legal",
  ".duel:has(.chosen) .legal",
  ".card.legal",
  "[data-spot=end]",
];
export const TABLE_MOVES = ["[data-spot=confirm]", ".portrait.legal", ".card.legal", "[data-spot=pass]"];

/** Starts a game whose bots do not dawdle. */
export function game(choices) {
  return async ({ call }) => {
    await call("lab.new", choices);
    await call("lab.run", { speed: 100 });
  };
}
