import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { affray, launch, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function run(page, games) {
  await page.getByRole("link", { name: "Balance" }).click();
  await page.getByLabel("Games", { exact: true }).fill(String(games));
  await page.getByRole("button", { name: "Run the batch" }).click();
}

test("a batch can be cancelled, gives the figures of `affray sim`, and opens a game from a cell", (context) =>
  visit(context, browser, {}, async ({ lab, page }) => {
    await run(page, 50_000_000);
    await page.locator(".cell").first().waitFor();
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByText("Cancelled").waitFor();

    await run(page, 600);
    await page.getByText("600 of 600 games").waitFor();
    const report = JSON.parse(execFileSync(affray, ["sim", "--games", "600", "--json"], { encoding: "utf8" }));
    assert.equal((await lab.call("lab.state")).batch.checksum, report.checksum);
    for (const { name, rate, interval } of report.decks) {
      const [share, low, high] = [rate, ...interval].map((each) => (each * 100).toFixed(1));
      assert.match(
        await page.locator(".rates tr", { hasText: name }).innerText(),
        new RegExp(`${share}%\\s+${low}–${high}`),
      );
    }

    assert.equal(await page.locator(".cell").count(), 12);
    await page.getByRole("button", { name: "Wreckers against Frost Watch" }).click();
    await page.locator(".portrait", { hasText: "Captain Ashby" }).waitFor();
    await page.locator(".portrait", { hasText: "Maren the Keeper" }).waitFor();
    await page.getByRole("button", { name: "To the end" }).click();
    await page.locator(".prompt.over").waitFor();
  }));

test("a table's cell opens a game of that general in that role, and an arena's a fight", (context) =>
  visit(context, browser, { args: ["--ruleset", "table"] }, async ({ page }) => {
    await run(page, 200);
    await page.getByText("200 of 200 games").waitFor();
    await page.getByRole("button", { name: "Cao Cao as Rebel" }).click();
    assert.equal(await page.locator(".portrait", { hasText: "Cao Cao" }).locator(".role").innerText(), "Rebel");

    await page.getByRole("button", { name: "Arena" }).click();
    await page.locator("canvas").waitFor();
    await run(page, 24);
    await page.getByText("24 of 24 games").waitFor();
    await page.getByRole("button", { name: "Red Sand against Strays" }).click();
    await page.getByRole("button", { name: "To the end" }).click();
    await page.getByText(/Won by Team/).waitFor();
  }));
