// What the boards of duels and tables both draw.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { ask } from "../rpc.js";
import { state, update } from "../state.js";
import { setupDialog } from "../setup.js";
import { tip } from "../widgets.js";
import { number, percent, signed, t, word } from "../words/index.js";
import { phrase, seatName } from "../words/trace.js";
import { explainMoment } from "./log.js";

const COUNTERS = ["shield", "usage", "duration"];

/** An entity's shield, usage and duration, or failing those its first variable. @param {Record<string, number>} vars */
export function counters(vars) {
  const known = COUNTERS.filter((name) => name in vars);
  const others = Object.keys(vars).filter((name) => !/^hintIcon$|usage/i.test(name));
  return (known.length ? known : others.slice(0, 1)).map((name) =>
    h(
      "span.counter",
      { "class": known.length > 0 && name, "role": "img", "aria-label": `${word(name)} ${vars[name]}` },
      known.length > 0 && icon(name),
      number(vars[name]),
    ),
  );
}

/** A rules text, and then the variables. @param {string} text @param {Record<string, number>} vars */
export function withVariables(text, vars) {
  const listed = Object.entries(vars)
    .filter(([name]) => name !== "hintIcon")
    .map(([name, value]) => `${word(name)} ${number(value)}`);
  return `${text}\n\n${listed.join(" · ")}`;
}

/** @param {string} name @param {string} label @param {Child} count @param {string} [text] */
export function tally(name, label, count, text) {
  return h(
    "span.tally",
    { tabindex: text ? 0 : null, ...tip(label, text) },
    icon(name),
    h("span.hidden", null, label),
    count,
  );
}

/**
 * What the move under the pointer would change of a seat, or of one of its characters.
 * @param {number} seat
 * @param {number | null} character
 */
export function forecast(seat, character = null) {
  const isHere = (/** @type {Change} */ each) =>
    each.seat === seat && each.character === character && !(each.what === "active" && each.by < 0);
  const changes = state.preview?.changes?.filter(isHere);
  const chip = (/** @type {Change} */ { what, name, by, chance }) => {
    const label = what === "aura" ? word(name) : what === "active" ? t("Switch") : name || word(what);
    const isFlag = ["active", "defeated", "chained", "turnedOver"].includes(what);
    return h(
      "span.change",
      { class: [what === "health" && "major", by > 0 && "gain"] },
      !(isFlag && by > 0) && h("b", null, (name || isFlag) && Math.abs(by) === 1 ? signed(by)[0] : signed(by)),
      h("span.clip", null, label),
      chance < 1 && h("small", null, percent(chance, 0)),
    );
  };
  return (
    Boolean(changes?.length) && h("div.forecast", { "data-key": "forecast", "role": "status" }, changes?.map(chip))
  );
}

/**
 * The health that the last move cost or gave somebody, to click on.
 * @param {Moment[]} log
 * @param {number} seat
 * @param {string} [subject]
 */
export function figures(log, seat, subject) {
  const moment = log.at(-1);
  if (!moment || state.preview?.changes?.length) return null;
  const buttons = moment.entries.map((entry, index) => {
    const said = entry.type === "effect" ? phrase(entry) : null;
    if (said?.health === undefined || said.seat !== seat || said.subject !== subject) return null;
    const label = signed(said.health);
    return h(
      "button.hit",
      {
        "class": said.health > 0 && "gain",
        ...tip(t("Why?")),
        "aria-label": `${label} ${t("Why?")}`,
        "onclick": () => explainMoment(log, moment, index),
      },
      label,
    );
  });
  return h("div.hits", { "data-key": `hits ${moment.at}` }, buttons);
}

/**
 * The strip that says what is going on, and holds the moves that have no place on the board.
 * @param {Turns<any, any, any>} board
 * @param {Child} standing
 * @param {Child} question
 * @param {Child} moves
 */
export function promptBar({ pending, winners, seat }, standing, question, moves) {
  const { at, last, isRunning } = /** @type {Battle} */ (state.battle);
  const resume = h("button.button", { onclick: () => ask("lab.run", { isRunning: true }) }, icon("play"), t("Run"));
  let [title, buttons, tone] = [question, moves, "asking"];
  if (winners) {
    const names = winners.map(seatName).join(t(", "));
    const verdict = !winners.length
      ? t("A draw")
      : seat === null
        ? t("Won by {0}", names)
        : winners.includes(seat)
          ? t("Victory")
          : t("Defeat");
    [title, buttons, tone] = [
      verdict,
      h("button.button.primary", { onclick: () => update({ dialog: setupDialog }) }, t("New battle")),
      "over",
    ];
  } else if (!pending) {
    [title, buttons, tone] = [
      !isRunning ? t("Paused") : at < last ? t("Replaying…") : t("The bots are playing…"),
      !isRunning && resume,
      "waiting",
    ];
  }
  return h(
    "div.prompt",
    { class: tone },
    h("span.standing", null, standing),
    h(
      "p",
      { role: "status" },
      h("strong", null, title),
      pending && at < last && h("small", null, t("A move here starts a branch")),
    ),
    h("div.moves", null, buttons),
  );
}
