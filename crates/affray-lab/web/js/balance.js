// A batch of games, and what it says of the pack's balance.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { ask } from "./rpc.js";
import { counts, MOST_SEED } from "./setup.js";
import { state } from "./state.js";
import { botOptions, fieldsOf, submitting, tip } from "./widgets.js";
import { number, percent, t, word } from "./words/index.js";

const MOST_GAMES = 100_000_000;
/** A cell this far from the middle has the strongest colour. */
const FULL_HEAT = 0.15;

/** @param {Content} content */
export function balance(content) {
  const batch = state.batch?.ruleset === content.ruleset ? state.batch : null;
  const titles = /** @type {Record<string, string>} */ ({
    deck: t("Decks"),
    team: t("Teams"),
    role: t("Roles"),
    general: t("Generals"),
    character: t("Characters"),
    fighter: t("Kinds of fighter"),
    card: t("Cards"),
    skill: t("Skills"),
  });
  const isTable = content.ruleset === "table";
  const ranking = (/** @type {Batch["rankings"][number]} */ { sort, rows }) =>
    rates(
      titles[sort],
      sort === "role" ? rows.map((row) => ({ ...row, name: word(row.name) })) : rows,
      isTable ? undefined : 0.5,
    );
  return h(
    "div.balance",
    null,
    controls(content, batch),
    batch?.played || batch?.failure
      ? h(
          "div.charts",
          null,
          h("div.column", null, heatMap(batch.heat, isTable), failures(batch)),
          h("div.column", null, batch.rankings.map(ranking)),
        )
      : h(
          "div.empty",
          null,
          icon("chart"),
          h("h2", null, batch?.isRunning ? t("Playing…") : t("How strong is everything?")),
          h("p", null, t("Let bots play a batch. The figures describe the bots that played.")),
        ),
  );
}

/** @param {Content} content @param {Batch | null} batch */
function controls({ ruleset, version }, batch) {
  const { choice, whole } = fieldsOf(`batch.${ruleset}`);
  const start = (/** @type {Record<string, string>} */ { bot, details, ...numbers }) =>
    ask("lab.simulate", {
      bot,
      details: Boolean(details),
      ...Object.fromEntries(Object.entries(numbers).map(([name, text]) => [name, Number(text)])),
    });
  return h(
    "form.batch",
    { onsubmit: submitting(start) },
    whole("games", t("Games"), { min: 1, max: MOST_GAMES, placeholder: t("Usual") }),
    ruleset !== "arena" && choice("bot", t("Bots"), botOptions()),
    ruleset === "table" && choice("seats", t("Seats"), counts(2, 8), 5),
    choice("details", t("By card and skill"), [
      ["", t("No")],
      ["yes", t("Yes, slower")],
    ]),
    whole("seed", t("Seed"), { min: 1, max: MOST_SEED, placeholder: "1" }),
    batch?.isRunning
      ? h(
          "button.button",
          { "type": "button", "data-key": "cancel", "onclick": () => ask("lab.cancel") },
          icon("close"),
          t("Cancel"),
        )
      : h("button.button.primary", { "data-key": "run" }, icon("play"), t("Run the batch")),
    batch &&
      h(
        "div.progress",
        null,
        h(
          "p",
          null,
          h("b", null, t("{0} of {1} games", number(batch.played), number(batch.games))),
          h("span", null, t("{0} s", number(batch.seconds))),
          !batch.isRunning && batch.played < batch.games && h("span.tag", null, t("Cancelled")),
          batch.version !== version && h("span.tag.wary", null, t("The pack has changed since")),
        ),
        h("progress", { "max": batch.games, "value": batch.played, "aria-label": t("Progress") }),
      ),
  );
}

/** @param {Rated} rated */
function summary({ rate, interval, wins, losses }) {
  const record = t("{0} won, {1} lost", number(wins), number(losses));
  return interval ? `${percent(rate)} (${percent(interval[0])} – ${percent(interval[1])})\n${record}` : record;
}

/** @param {Batch["heat"]} rows @param {boolean} isTable */
function heatMap(rows, isTable) {
  if (!rows.length)
    return h(
      "section.chart",
      null,
      h("h2", null, t("Matchups")),
      h("p.hint", null, t("A heat map needs two decks or teams.")),
    );
  const titles = rows[0].cells.map(({ name }) => (isTable ? word(name) : name));
  // Roles win at different rates, so a general is coloured against the others in that role.
  const middles = titles.map((_, column) => {
    const total = (/** @type {"wins" | "losses"} */ key) =>
      rows.reduce((sum, { cells }) => sum + cells[column][key], 0);
    return isTable ? total("wins") / (total("wins") + total("losses")) : 0.5;
  });
  const cell = (/** @type {Choice} */ row) => (/** @type {Rated} */ rated, /** @type {number} */ column) => {
    if (rated.rate === null) return h("td.blank", null, "–");
    const lead = rated.rate - middles[column];
    const title = isTable ? t("{0} as {1}", row.name, titles[column]) : t("{0} against {1}", row.name, titles[column]);
    const onclick = async () =>
      (await ask("lab.sample", { row: row.key, column: rated.key })) && (location.hash = "#play");
    return h(
      "td",
      null,
      h(
        "button.cell",
        {
          "class": lead < 0 ? "cold" : "hot",
          "style": { "--heat": Math.min(1, Math.abs(lead) / FULL_HEAT) },
          onclick,
          "aria-label": `${title}: ${percent(rated.rate)}`,
          ...tip(title, summary(rated)),
        },
        h("b", null, percent(rated.rate, 0)),
        rated.interval && h("small", null, rated.interval.map((end) => (end * 100).toFixed(0)).join("–")),
      ),
    );
  };
  return h(
    "section.chart",
    null,
    h("h2", null, isTable ? t("Generals by role") : t("Matchups")),
    h(
      "p.hint",
      null,
      isTable
        ? t("Each general's win rate in each role. Click a cell to watch one of its games.")
        : t("The row's win rate against the column. Click a cell to watch one of its games."),
    ),
    h(
      "div.scroller",
      null,
      h(
        "table.heat",
        { class: rows.length > 6 && "dense" },
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            h("td"),
            titles.map((title) => h("th", { scope: "col" }, title)),
          ),
        ),
        h(
          "tbody",
          null,
          rows.map((row) => h("tr", null, h("th", { scope: "row" }, row.name), row.cells.map(cell(row)))),
        ),
      ),
    ),
    h("p.legend", null, t("Weaker"), h("i"), t("Stronger")),
  );
}

/** Win rates as dots on their intervals. @param {string} title @param {Rated[]} rows @param {number} [even] */
function rates(title, rows, even) {
  const ranked = rows.filter(({ interval }) => interval).sort((a, b) => Number(b.rate) - Number(a.rate));
  if (!ranked.length) return null;
  const ends = ranked.flatMap(({ interval }) => interval ?? []).concat(even ?? []);
  const [least, most] = [Math.floor(Math.min(...ends) * 20) / 20, Math.ceil(Math.max(...ends) * 20) / 20];
  const along = (/** @type {number} */ share) => (share - least) / (most - least || 1);
  const row = (/** @type {Rated} */ rated) => {
    const [low, high] = rated.interval ?? [0, 1];
    const tone = even !== undefined && (low > even ? "hot" : high < even && "cold");
    return h(
      "tr",
      tip(rated.name, summary(rated)),
      h("th.clip", { scope: "row" }, rated.name),
      h(
        "td.plot",
        {
          class: tone,
          style: {
            "--low": along(low),
            "--high": along(high),
            "--rate": along(Number(rated.rate)),
            "--even": along(even ?? least),
          },
        },
        h("i"),
        h("b"),
      ),
      h("td.rate", null, percent(rated.rate)),
      h("td.interval", null, `${(low * 100).toFixed(1)}–${(high * 100).toFixed(1)}`),
    );
  };
  return h(
    "section.chart",
    { "data-key": title },
    h("h2", null, title),
    h(
      "table.rates",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("td"),
          h("td.axis", null, h("span", null, percent(least, 0)), h("span", null, percent(most, 0))),
          h("th.rate", null, t("Win rate")),
          h("th.interval", null, t("95% interval")),
        ),
      ),
      h("tbody", null, ranked.map(row)),
    ),
  );
}

/** @param {Batch} batch */
function failures({ errors, failures: listed, failure }) {
  return (
    (errors > 0 || failure) &&
    h(
      "section.chart.failures",
      null,
      h("h2", null, failure ?? t("Games that ended in an error: {0}", number(errors))),
      h(
        "ul",
        null,
        listed.map(({ seed, message }) => h("li", null, `${t("Seed")} ${seed}: ${message}`)),
      ),
    )
  );
}
