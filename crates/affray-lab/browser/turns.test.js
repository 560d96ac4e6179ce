import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  affray,
  copyOfPack,
  DUEL_MOVES,
  game,
  launch,
  play,
  position,
  reaches,
  scratchFolder,
  TABLE_MOVES,
  visit,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const boardsIn = (received) =>
  received.filter(({ method }) => method === "lab.battle").map(({ params }) => params.battle.board);

async function download(context, page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").click()]);
  const path = join(scratchFolder(context), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** The engine's sentences in a game's traces that the page has no wording for. */
function unworded(page, boards) {
  const texts = new Set(
    boards.flatMap(({ log }) => log.flatMap(({ entries }) => entries.flatMap(({ text }) => text ?? []))),
  );
  assert.ok(texts.size > 10);
  return page.evaluate(
    async (all) => {
      const { phrase } = await import("/js/words/trace.js");
      return all.filter((text) => phrase({ type: "effect", text }).words.className === "verbatim");
    },
    [...texts],
  );
}

test("a duel is played to its end, and its recording verifies and opens", (context) =>
  visit(context, browser, { listens: true }, async ({ page, received }) => {
    await page.getByRole("button", { name: "New battle" }).click();
    await page.getByLabel("Deck of seat 0").selectOption({ label: "Wreckers" });
    await page.getByLabel("Seed").fill("5");
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await page.getByText("Captain Ashby").first().waitFor();
    await page.getByLabel("Speed").selectOption("16");
    await play(page, DUEL_MOVES);
    assert.match(await page.locator(".prompt.over").innerText(), /Victory|Defeat/);
    assert.deepEqual(await unworded(page, boardsIn(received)), []);

    const [[, last], path] = [await position(page), await download(context, page)];
    assert.match(
      execFileSync(affray, ["replay", path], { encoding: "utf8" }),
      new RegExp(`verified: duel, ${last} decisions, seat \\d wins`),
    );
    await page.getByRole("button", { name: "Arena" }).click();
    await reaches(page, 0);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Open" }).click(),
    ]);
    await chooser.setFiles(path);
    await reaches(page, last);
    await page.locator(".prompt.over").waitFor();
  }));

test("a table is played to its end in Chinese, and its page is told no secret", (context) =>
  visit(
    context,
    browser,
    { args: ["--ruleset", "table"], prepare: game({ seed: 3, seats: 3, seat: 1 }), locale: "zh-CN", listens: true },
    async ({ page, received }) => {
      await play(page, TABLE_MOVES);
      assert.match(await page.locator(".prompt.over").innerText(), /胜利|失败|平局/);
      const boards = boardsIn(received);
      assert.deepEqual(await unworded(page, boards), []);
      for (const { view } of boards.filter(({ winners }) => !winners)) {
        assert.deepEqual(
          view.players.filter(({ role, dead }, seat) => role && !dead && seat > 1),
          [],
        );
        assert.ok(view.drawPile.known.length <= 5);
      }
      assert.ok(boards.every(({ pending }) => !pending || pending.seat === 1));
      assert.ok(boards[0].view.players.some(({ hand }) => hand.count >= 4 && hand.known.length === 0));

      // Others' replies are no points of the timeline, since being asked gives away a card.
      const [[, last], path] = [await position(page), await download(context, page)];
      const decisions = readFileSync(path, "utf8")
        .trim()
        .split("\n")
        .slice(1, -1)
        .map((line) => JSON.parse(line));
      const shown = decisions.filter(({ seat, asked }) => seat === 1 || asked === "play").length;
      assert.ok(last <= shown && shown < decisions.length, `${last}, ${shown} of ${decisions.length}`);
    },
  ));

test("a card that the other seat holds and never plays is never named to the page", (context) => {
  const { path } = copyOfPack(context, "duel");
  writeFileSync(
    join(path, "secret.gts"),
    "/** @name Sealed Letter */\ndefine card { id 777001 as Letter; filter :( false ); }",
  );
  writeFileSync(
    join(path, "decks/sealed.toml"),
    `unofficial = true\ncharacters = [900100, 900200, 900300]\ncards = { Letter = 30 }`,
  );
  const prepare = game({ seed: 123456789, sides: ["wreckers", "sealed"], bot: "random" });
  return visit(context, browser, { args: [path], prepare, listens: true }, async ({ page, received }) => {
    await play(
      page,
      DUEL_MOVES,
      async () => (await page.getByText("Round 3").count()) && page.locator(".skill.legal").count(),
    );
    await page.locator(".skill.legal").first().hover();
    await page.locator(".forecast").first().waitFor();
    assert.doesNotMatch(JSON.stringify(received), /Sealed Letter|777001|123456789/);
    await page.getByLabel("See and play as").selectOption({ label: "Referee" });
    await page.locator(".far-bar").getByText("Sealed Letter").first().waitFor();
  });
});

test("a hover previews what a click then does, and its figure explains itself", (context) =>
  visit(context, browser, { prepare: game({ seed: 5, sides: ["frost-watch", "wreckers"] }) }, async ({ lab, page }) => {
    await play(page, DUEL_MOVES, () => page.locator(".skill.legal").count());
    await lab.call("lab.run", { speed: 0.1 });
    const [skill, target] = [page.getByRole("button", { name: "Boathook" }), page.locator(".far .character.active")];
    const health = Number(await target.locator(".health").innerText());
    await skill.hover();
    assert.match(await target.locator(".forecast").innerText(), /−2\s+Health/);
    await skill.click();
    await target.locator(".hit").click();
    assert.equal(await target.locator(".health").innerText(), String(health - 2));
    assert.match(await page.locator(".why .verdict").innerText(), /−2 Physical damage/);
    assert.match(await page.locator(".why .marked").innerText(), /Boathook/);
    assert.match(await page.locator(".why .listing").innerText(), /:damage\(DamageType.Physical, 2\)/);
    assert.match(await page.locator(".why .place").innerText(), /maren\.gts:\d+/);
    await page.keyboard.press("Escape");
    await page.locator(".why").waitFor({ state: "detached" });
  }));

test("a scrub shows the past, a move there branches, and a reload returns to the same battle", (context) =>
  visit(context, browser, { prepare: game({ seed: 5 }) }, async ({ page }) => {
    const board = () => page.locator(".field-side").allInnerTexts();
    await play(page, DUEL_MOVES, () => page.locator(".skill.legal").count());
    const [[fork], early] = [await position(page), await board()];
    await play(page, DUEL_MOVES, () => page.getByText("Round 2").count());
    await page.mouse.move(0, 0);
    await page.locator(".forecast").first().waitFor({ state: "detached" });
    const [[, last], late] = [await position(page), await board()];

    await page.getByRole("slider").fill(String(fork));
    await reaches(page, fork);
    assert.deepEqual(await board(), early);
    await page.getByRole("button", { name: "End the round" }).click();
    await page.getByLabel("Branches").waitFor();
    await page.getByText("Round 2").waitFor();
    await page.locator(".prompt.asking").waitFor();
    const branch = await position(page);
    assert.notDeepEqual(await board(), late);

    await page.reload();
    await reaches(page, branch[0]);
    await page.getByLabel("Branches").selectOption({ label: "Main line" });
    await page.getByRole("button", { name: "To the end" }).click();
    await reaches(page, last);
    assert.deepEqual(await board(), late);
  }));

test("a click on a board that is about to be redrawn does not answer the next question", (context) =>
  visit(context, browser, { prepare: game({ seed: 5 }) }, async ({ lab, page }) => {
    await play(page, DUEL_MOVES, () => page.locator(".skill.legal").count());
    const { at } = await lab.battle();
    const sent = await page.evaluate(async () => {
      const [{ call }, stale] = [await import("/js/rpc.js"), document.querySelector(".skill.legal").onclick];
      await call("lab.seek", { to: 0 });
      stale();
      return (await call("lab.state")).battle;
    });
    assert.deepEqual([sent.at, sent.last, sent.lines, await page.locator(".banner").count()], [0, at, 1, 0]);
  }));

test("the keyboard alone makes moves, and takes back half an answer", (context) =>
  visit(
    context,
    browser,
    { args: ["--ruleset", "table"], prepare: game({ seed: 3, seats: 4, general: "zhangfei" }) },
    async ({ page }) => {
      await page.getByText("Your play phase").waitFor();
      const before = await position(page);
      while (!/^Slash/.test(await page.evaluate(() => document.activeElement.dataset.tip)))
        await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
      await page.locator(".card.chosen").waitFor();
      await page.keyboard.press("ArrowRight");
      await page.locator(".player .forecast").first().waitFor();
      await page.keyboard.press("Escape");
      await page.getByText("Your play phase").waitFor();
      assert.deepEqual(await position(page), before);
    },
  ));

test("a Lua skill is explained with the package's own lines", (context) => {
  const args = [join(import.meta.dirname, "../../affray-cli/tests/packages/lantern_today")];
  return visit(context, browser, { args, prepare: game({ seed: 4, seats: 4 }) }, async ({ page }) => {
    const trigger = page.locator(".log .entry", { hasText: "td_" });
    await play(page, TABLE_MOVES, () => trigger.count());
    await trigger.first().click();
    assert.match(await page.locator(".why .source").innerText(), /lantern_today.init\.lua:\d+[^]*function/);
  });
});
