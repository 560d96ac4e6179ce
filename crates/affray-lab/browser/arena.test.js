import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { affray, copyOfPack, launch, position, reaches, scratchFolder, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const framesIn = (received) =>
  received.filter(({ method }) => method === "lab.battle").map(({ params }) => params.battle);
const cellOf = ({ size }, [x, z]) => [Math.floor(x + size[0] / 2), Math.floor(z + size[1] / 2)];

/** A pack whose hero meets only a post, which is very slow and has no abilities. */
function yard(context) {
  const pack = copyOfPack(context, "arena");
  writeFileSync(join(pack.path, "post.gts"), "define fighter { id 777001 as Post; health 500; speed 0.001; }");
  writeFileSync(join(pack.path, "teams/post.toml"), "fighters = [777001]");
  const prepare = ({ call }) => call("lab.new", { seed: 1, sides: ["frostfire", "post"], fighters: 1 });
  return { ...pack, options: { args: [pack.path], prepare, listens: true } };
}

async function clickCell(page, [x, z], button = "left") {
  const { width, height } = await page.locator("canvas").boundingBox();
  const scale = Math.min((width - 28) / 32, (height - 28) / 18);
  await page
    .locator("canvas")
    .click({ button, position: { x: width / 2 + (x - 15.5) * scale, y: height / 2 - (z - 8.5) * scale } });
}

const standsAt = (page, place) => page.locator(".coordinates").getByText(place).waitFor();

test("keys walk a fighter into a new wall, and it finds its way around", (context) =>
  visit(context, browser, yard(context).options, async ({ lab, page, received }) => {
    const wall = [6, 7, 8, 9, 10, 11].map((z) => [12, z]);
    for (const cell of wall) await clickCell(page, cell);
    await page.keyboard.down("d");
    await standsAt(page, /^-4\.[34],/);
    const [pressed] = await position(page);
    await page.waitForFunction(
      (until) => Number(document.querySelector(".position b").textContent) > until,
      pressed + 30,
    );
    await page.keyboard.up("d");
    let { board } = await lab.battle();
    assert.deepEqual([board.walls, cellOf(board, board.fighters[0])[0]], [wall, 11]);

    await page.getByRole("button", { name: "Pause" }).click();
    await clickCell(page, [14, 9], "right");
    const [paused] = await position(page);
    await page.getByRole("button", { name: "Step forward" }).click();
    await reaches(page, paused + 1);
    const route = async () =>
      (await lab.battle()).board.routes.find(([fighter]) => fighter === 0)[1].map((corner) => cellOf(board, corner)[1]);
    assert.equal(Math.max(...(await route())), 12, "the way over the wall's top is the shorter");
    for (const z of [12, 13, 14, 15]) await clickCell(page, [12, z]);
    assert.equal(Math.min(...(await route())), 5, "once the wall is higher, it replans");

    await page.keyboard.press("p");
    await standsAt(page, "-1.5, 0.5");
    await page.keyboard.press("p");
    board = (await lab.battle()).board;
    const cells = framesIn(received).map(({ board }) => cellOf(board, board.fighters[0]));
    assert.ok(cells.some(([x]) => x === 12) && cells.every(([x, z]) => x !== 12 || z < 6));

    const path = join(scratchFolder(context), "fight.affray");
    writeFileSync(path, await (await fetch(`${lab.url}recording`)).text());
    assert.match(execFileSync(affray, ["replay", path], { encoding: "utf8" }), /verified: arena/);
  }));

test("an ability's hit explains itself, and a saved edit swaps it in mid-fight", (context) => {
  const { options, edit } = yard(context);
  return visit(context, browser, options, async ({ lab, page }) => {
    const hit = (figure) =>
      page
        .locator(".log .entry")
        .filter({ has: page.getByText(figure, { exact: true }) })
        .first();
    await clickCell(page, [17, 9], "right");
    await standsAt(page, "1.5, 0.5");
    await page.keyboard.press("1");
    await hit("−7").waitFor();

    edit("abilities/spells.gts", ":launch(DamageType.Pyro, 7,", ":launch(DamageType.Pyro, 41,");
    await page.getByText("Abilities and statuses are swapped").waitFor();
    await page.locator(".ability.ready").getByText("Ember Bolt").click();
    await hit("−41").waitFor();
    await hit("−1").click();
    assert.match(await page.locator(".why .tree").innerText(), /on tick[^]*Burn/);
    assert.match(await page.locator(".why .marked").innerText(), /on tick/);
    assert.equal((await fetch(`${lab.url}recording`)).status, 409);

    await page.keyboard.press("Escape");
    await page.locator(".timeline").getByRole("button", { name: "Fight again" }).click();
    await hit("−7").waitFor({ state: "detached" });
    assert.equal((await fetch(`${lab.url}recording`)).status, 200);
  });
});

test("a fight of 500 is scrubbed back to the very frames that were streamed, and branches", (context) =>
  visit(
    context,
    browser,
    { args: ["--ruleset", "arena"], prepare: ({ call }) => call("lab.new", { seed: 2, fighters: 250 }), listens: true },
    async ({ lab, page, received }) => {
      await page.getByRole("button", { name: "Run", exact: true }).click();
      await page.waitForFunction(() => Number(document.querySelector(".position b").textContent) > 200);
      await page.getByRole("button", { name: "Pause" }).click();
      const streamed = framesIn(received).findLast(({ at }) => at < 190);
      assert.ok(
        streamed.board.fighters.length === 500 && streamed.board.figures.length > 0 && streamed.board.shapes.length > 0,
      );

      await page.getByRole("slider").fill(String(streamed.at));
      await reaches(page, streamed.at);
      assert.deepEqual((await lab.battle()).board, streamed.board);
      await page.getByRole("button", { name: "Branch" }).click();
      await page.getByLabel("Branches").waitFor();
      assert.equal((await lab.battle()).line, 1);
    },
  ));
