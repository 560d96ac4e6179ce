import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { copyOfPack, DUEL_MOVES, game, launch, play, position, reaches, scratchFolder, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const MAREN = "characters/maren.gts";

test("a saved edit replays the duel, a broken one keeps it running, and an illegal answer stops it", (context) => {
  const { path, edit } = copyOfPack(context, "duel");
  return visit(
    context,
    browser,
    { args: [path], prepare: game({ seed: 5, sides: ["frost-watch", "wreckers"] }) },
    async ({ lab, page }) => {
      await play(page, DUEL_MOVES, () => page.locator(".skill.legal").count());
      await lab.call("lab.run", { speed: 0.1 });
      const [[before], health] = [await position(page), page.locator(".far .character.active .health")];
      const full = Number(await health.innerText());
      const shows = (value) => health.getByText(String(value), { exact: true }).waitFor();
      await page.getByRole("button", { name: "Boathook" }).click();
      await page.getByRole("button", { name: "Pause" }).click();
      await shows(full - 2);

      edit(MAREN, ":damage(DamageType.Physical, 2)", ":damage(DamageType.Physical, 5)");
      await shows(full - 5);
      await page.getByText(`It first differs at move ${before + 1}`).waitFor();

      edit(MAREN, ":damage(DamageType.Physical, 5)", ":damgae(DamageType.Physical, 6)");
      const problems = await page.locator(".problems").innerText();
      assert.match(
        problems,
        /last good content keeps running[^]*maren\.gts:\d+:\d+[^]*:damgae\(DamageType[^]*did you mean `:?damage`/,
      );
      await page.getByRole("button", { name: "Step back" }).click();
      await shows(full);
      await page.getByRole("button", { name: "To the end" }).click();
      await shows(full - 5);

      edit(MAREN, "cost DiceType.Void, 3;\n  :damgae", "cost DiceType.Void, 12;\n  :damage");
      await page.getByText(`The replay stops at move ${before}`).waitFor();
      assert.deepEqual([await position(page), await page.locator(".problems").count()], [[before, before], 0]);

      edit(MAREN, "DiceType.Void, 12", "DiceType.Void, 3");
      await shows(full - 6);
      await reaches(page, before + 1);
    },
  );
});

test("a pack that starts broken is waited for, and one without decks is played with drawn ones", (context) => {
  const path = scratchFolder(context);
  const character = (id) => `define character { id ${id} as C${id}; tags pyro; health 7; energy 2; }\n`;
  writeFileSync(join(path, "cast.gts"), "define charcter {}");
  return visit(context, browser, { args: [path] }, async ({ page }) => {
    await page.getByText("The pack does not compile").waitFor();
    writeFileSync(join(path, "cast.gts"), [1, 2, 3].map(character).join(""));
    await page.locator(".character").nth(5).waitFor();
  });
});

test("a card named <script> stays text", (context) => {
  const { path } = copyOfPack(context, "duel");
  const [name, text] = ["<script>alert(1)</script>", "<img src=x onerror=alert(2)> & more"];
  const card = `/**\n * @name ${name}\n * @description ${text}\n */\ndefine card {\n  id 777001 as Mischief;\n  :damage(DamageType.Pyro, 1); // ${name}\n}\n`;
  writeFileSync(join(path, "mischief.gts"), card);
  writeFileSync(
    join(path, "decks/mischief.toml"),
    `name = "${name}"\nunofficial = true\ncharacters = [900100, 900200, 900300]\ncards = { Mischief = 30 }`,
  );
  return visit(
    context,
    browser,
    { args: [path], prepare: game({ seed: 5, sides: ["mischief", "wreckers"] }) },
    async ({ page }) => {
      const staysText = async (selector, words = name) => {
        await page.locator(selector).getByText(words).first().waitFor({ state: "attached" });
        assert.deepEqual(await page.locator("body script, img[onerror]").count(), 0);
      };
      await play(page, DUEL_MOVES, () => page.locator(".skill.legal").count());
      await staysText(".hand");
      await page.locator(".card.legal").last().hover();
      await staysText("#tip", text);
      await page.locator(".card.legal").last().click();
      await staysText(".log");
      await page.locator(".hit").click();
      await staysText(".why .tree");
      await staysText(".why .listing");
      await page.keyboard.press("n");
      await staysText("dialog");
      await page.keyboard.press("Escape");

      await page.getByRole("link", { name: "Balance" }).click();
      await page.getByLabel("Games").fill("40");
      await page.getByRole("button", { name: "Run the batch" }).click();
      await staysText(".heat");
      writeFileSync(join(path, "mischief.gts"), card.replace(":damage", ":damgae"));
      await staysText(".problems");
    },
  );
});
