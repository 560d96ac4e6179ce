// The words around the arena's field: the score, the abilities at hand, one fighter's sheet, and the hits.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { ask } from "../rpc.js";
import { setupDialog } from "../setup.js";
import { state, update } from "../state.js";
import { FRAMES_A_SECOND } from "../timeline.js";
import { tip } from "../widgets.js";
import { number, rich, t, word } from "../words/index.js";
import { fighterName, figure } from "../words/trace.js";
import { explainFigure, pointerHandlers } from "./controls.js";
import { statusColour } from "./field.js";

const SIDES = ["near", "far"];
const PHASES = ["windup", "active", "recover"];
const MOST_LOGGED = 30;

/** @param {number} team */
function teamName(team) {
  return team ? t("Team B") : t("Team A");
}

/** @param {Arena} arena @param {number} team */
function score({ fighters }, team) {
  const members = fighters.filter((fighter) => fighter[6] === team);
  const health = members.reduce((sum, fighter) => sum + fighter[4], 0) / members.length;
  return h(
    "div.score",
    { class: SIDES[team] },
    h("b", null, teamName(team)),
    h("span.meter", { style: { "--share": health } }),
    `${members.filter((fighter) => fighter[4] > 0).length} / ${members.length}`,
  );
}

/** @param {Arena} arena */
function standing({ winners }) {
  if (!winners)
    return h("strong", null, state.battle?.isRunning ? t("Fighting") : state.battle?.last ? t("Paused") : t("Ready"));
  return [
    h("strong.over", null, winners.length ? t("Won by {0}", teamName(winners[0])) : t("A draw")),
    h("button.button.primary", { onclick: () => update({ dialog: setupDialog }) }, t("New battle")),
  ];
}

/** @param {Arena} arena */
export function arenaStage(arena) {
  const ability = (
    /** @type {Sheet["abilities"][number]} */ { name, text, cooldown, fullCooldown, isReady },
    /** @type {number} */ slot,
  ) =>
    h(
      "button.ability",
      {
        class: isReady && "ready",
        style: { "--share": fullCooldown && cooldown / fullCooldown },
        onclick: () => ask("lab.cast", { slot }),
        ...tip(name, text),
      },
      h("kbd", null, slot + 1),
      h("span.clip", null, name),
      h("small", null, cooldown > 0 && cooldown.toFixed(1)),
    );
  const keys = h(
    "span",
    null,
    [..."WASD"].map((key) => h("kbd", null, key)),
  );
  return h(
    "div.arena",
    null,
    h("div.scores", null, score(arena, 0), h("div.standing", { role: "status" }, standing(arena)), score(arena, 1)),
    h("canvas", { "tabindex": 0, "role": "img", "aria-label": t("The arena from above"), ...pointerHandlers }),
    h(
      "div.hotbar",
      null,
      arena.hero?.abilities.map(ability),
      h(
        "p.hint",
        null,
        arena.hero
          ? rich("{0} move · click a cell to block it · right-click to walk there", keys)
          : t("Click a cell to block it, or a fighter to inspect it."),
      ),
    ),
  );
}

/** @param {Sheet["run"]} run */
function runTrack(run) {
  const total = run?.phases.reduce((sum, each) => sum + each, 0) || 1;
  return h(
    "div.run",
    null,
    h(
      "p",
      null,
      run ? [h("b.clip", null, run.name), h("span", { class: run.phase }, word(run.phase))] : t("No ability under way"),
    ),
    h(
      "div.track",
      { style: { "--share": (run?.elapsed ?? 0) / total } },
      run?.phases.map((length, index) => h("i", { class: PHASES[index], style: { flex: length / total } })),
    ),
  );
}

/** @param {Arena} arena @param {Sheet} sheet */
function fighterSheet(arena, { fighter, text, gauges, statuses, run }) {
  const [x, z, , , , , team] = arena.fighters[fighter];
  const isHero = arena.hero?.fighter === fighter;
  const name = fighterName(arena, fighter);
  return h(
    "section.sheet",
    null,
    h(
      "header",
      { class: SIDES[team] },
      h("h2.clip", tip(name, text), name),
      h(
        "button.button",
        { "aria-pressed": isHero, "onclick": () => ask("lab.sit", { seat: isHero ? null : fighter }) },
        isHero ? t("Let go") : t("Control"),
      ),
    ),
    h(
      "dl.gauges",
      null,
      gauges.map(({ name, value, most }, index) => [
        h("dt.clip", null, word(name)),
        h(
          "dd",
          null,
          most !== null && h("span.meter", { class: index < 2 && name, style: { "--share": most && value / most } }),
          h("span", null, number(value, 0), most !== null && ` / ${number(most, 0)}`),
        ),
      ]),
      h("dt", null, t("Position")),
      h("dd.coordinates", null, `${x.toFixed(1)}, ${z.toFixed(1)}`),
    ),
    runTrack(run),
    h(
      "div.chips",
      null,
      statuses.map(({ id, name, text, remaining, vars }) =>
        h(
          "span.chip",
          {
            tabindex: 0,
            ...tip(name, `${text}\n\n${vars.map(([key, value]) => `${word(key)} ${number(value)}`).join(" · ")}`),
          },
          h("i.swatch", { style: { background: statusColour(id) } }),
          h("span.clip", null, name),
          vars
            .filter(([key]) => key !== "duration")
            .slice(0, 1)
            .map(([key, value]) => h("span.counter", null, key === "shield" ? icon("shield") : "×", number(value))),
          remaining !== null && h("span.counter", null, icon("duration"), remaining.toFixed(1)),
        ),
      ),
    ),
  );
}

/** @param {Arena} arena */
export function arenaPanel(arena) {
  const line = (/** @type {Figure} */ each) =>
    h(
      "li",
      { "data-key": `${each.at} ${each.entry}` },
      h(
        "button.entry.effect",
        { class: SIDES[arena.fighters[each.fighter][6]], onclick: () => explainFigure(each) },
        h(
          "span",
          null,
          fighterName(arena, each.fighter),
          " ",
          figure(each.isHealing ? each.amount : -each.amount),
          " ",
          each.remark && word(each.remark),
        ),
        h("small", null, t("{0} s", (each.at / FRAMES_A_SECOND).toFixed(1))),
      ),
    );
  return h(
    "aside.panel",
    null,
    arena.inspected && fighterSheet(arena, arena.inspected),
    h("header", null, h("h2", null, t("Hits"))),
    h("div.log.dense", null, h("ol", null, arena.figures.slice(-MOST_LOGGED).map(line))),
    h("p.hint", null, t("Click a figure to see why.")),
  );
}
