// The log beside a board. Every line of it opens its explanation.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { ask } from "../rpc.js";
import { state } from "../state.js";
import { causesOf, explain } from "../why.js";
import { select } from "../widgets.js";
import { t } from "../words/index.js";
import { phrase, seatName } from "../words/trace.js";

/**
 * A move may go on with what an earlier one began, so the entries that still enclose it come first.
 * @param {Moment[]} log
 * @param {Moment} moment
 * @param {number} index
 */
export function explainMoment(log, moment, index) {
  const earlier = log.slice(0, log.indexOf(moment)).flatMap((each) => each.entries);
  const open = causesOf([...earlier, moment.entries[0]], earlier.length)
    .reverse()
    .map((position) => earlier[position]);
  explain(moment.at, [...open, ...moment.entries], open.length + index);
}

/** @param {NonNullable<Moment["deed"]>} deed */
function deedWords({ type, name }) {
  return { skill: name, card: name, tune: t("Tune a die"), switch: t("Switch"), end: t("End the round") }[type];
}

/** @param {Duel | Table} board */
export function logPanel({ log, seat, view }) {
  const side = (/** @type {number | undefined} */ owner) =>
    owner !== undefined && (owner === (seat ?? 0) ? "near" : "far");
  const block = (/** @type {Moment} */ moment) => {
    const lines = moment.entries
      .map((entry, index) => {
        const { words, isMinor, seat: owner } = phrase(entry);
        // A trigger that shows no result, or that is the deed itself, is left to the explanation.
        const isIdle =
          entry.type === "ran" &&
          ((index === 0 && moment.deed?.name) || !(moment.entries[index + 1]?.depth > entry.depth));
        return (
          !isMinor &&
          !isIdle &&
          h(
            "button.entry",
            { class: [entry.type, side(owner)], onclick: () => explainMoment(log, moment, index) },
            h("span", null, words),
          )
        );
      })
      .filter(Boolean);
    const { deed, at, entries } = moment;
    const heading =
      deed &&
      h(
        "button.deed",
        {
          "class": side(deed.seat),
          "aria-disabled": !entries.length,
          "onclick": entries.length > 0 && (() => explainMoment(log, moment, 0)),
        },
        h("b", null, seatName(deed.seat)),
        h("span.clip", null, deedWords(deed)),
      );
    return (
      (heading || lines.length > 0) &&
      h("li", { "data-key": at, "class": at === state.battle?.at && "now" }, heading, lines)
    );
  };
  /** @type {[number, string][]} */
  const seats = view.players.map((_, index) => [index, t("Seat {0}", index)]);
  const sit = (/** @type {string} */ value) => ask("lab.sit", { seat: value === "none" ? null : Number(value) });
  const blocks = log.map(block).filter(Boolean);
  return h(
    "aside.panel",
    null,
    h(
      "header",
      null,
      h("h2", null, t("Log")),
      h(
        "label.viewer",
        null,
        icon("eye"),
        select([...seats, ["none", t("Referee")]], seat ?? "none", sit, { "aria-label": t("See and play as") }),
      ),
    ),
    h("div.log", null, h("ol", null, blocks)),
    h("p.hint", null, t("Click a figure or a trigger to see why.")),
  );
}
