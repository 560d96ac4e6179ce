// Times the lab from a save to the updated board, and the arena's stream. Give it an optimised build:
//
//     AFFRAY=target/release/affray node crates/affray-lab/browser/measure.js "$(tools/reference/make-pool | tail -n 1)"

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { game, launch, scratchFolder, visit } from "./harness.js";

const SAVES = 21;
const STREAM_SECONDS = 10;

const endings = [];
const context = { after: (ending) => endings.push(ending) };
const browser = await launch();

/** Plays most of a duel, and then renames a character on the board again and again. */
async function reloads(pool) {
  const pack = join(scratchFolder(context), "pack");
  cpSync(pool, pack, { recursive: true });
  const rename = (name) =>
    writeFileSync(
      join(pack, "probe.gts"),
      `/** @name ${name} */\ndefine character { id 777001 as Probe; tags pyro; health 10; energy 2; }`,
    );
  rename("Probe");
  await visit(context, browser, { args: [pack] }, async ({ lab, page }) => {
    for (let seed = 1; !JSON.stringify((await lab.battle()).board.words.printed).includes("Probe"); seed++)
      await game({ seed, seat: null, bot: "greedy" })(lab);
    await page.locator(".prompt.over").waitFor();
    const times = [];
    for (let save = 0; save < SAVES; save++) {
      const name = `Probe ${save}`;
      const painted = page.evaluate(
        (wanted) =>
          new Promise((resolve) => {
            const look = () =>
              [...document.querySelectorAll(".nameplate")].some((plate) => plate.textContent === wanted)
                ? resolve(Date.now())
                : requestAnimationFrame(look);
            look();
          }),
        name,
      );
      await sleep(300);
      const saved = Date.now();
      rename(name);
      times.push((await painted) - saved);
    }
    times.sort((a, b) => a - b);
    console.log(
      `save to board, ${(await lab.battle()).last} decisions replayed: median ${times[SAVES >> 1]} ms, from ${times[0]} to ${times.at(-1)}`,
    );
  });
}

function stream(fighters, hasWalls) {
  return visit(
    context,
    browser,
    { args: ["--ruleset", "arena"], prepare: ({ call }) => call("lab.new", { seed: 1, fighters: fighters / 2 }) },
    async ({ lab, page }) => {
      const [width, height] = (await lab.battle()).board.size;
      for (let z = 0; hasWalls && z < height; z++)
        await lab.call("lab.wall", { cell: [width / 2, z], isUp: z % 12 > 2 });
      await page.locator("canvas").waitFor();
      await lab.call("lab.run", { isRunning: true });
      const rates = await page.evaluate(async (seconds) => {
        const { onUpdate, state } = await import("/js/state.js");
        const [drawn, first, started] = [new Set(), state.battle.at, performance.now()];
        onUpdate(() => drawn.add(state.battle.at));
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
        return [state.battle.at - first, drawn.size].map((count) =>
          ((count * 1000) / (performance.now() - started)).toFixed(1),
        );
      }, STREAM_SECONDS);
      console.log(
        `${fighters} fighters${hasWalls ? " and walls" : ""}: ${rates[0]} steps a second, of which the page draws ${rates[1]}`,
      );
    },
  );
}

try {
  await reloads(process.argv[2]);
  await stream(500, false);
  await stream(500, true);
  await stream(2000, true);
} finally {
  await browser.close();
  for (const ending of endings) await ending();
}
