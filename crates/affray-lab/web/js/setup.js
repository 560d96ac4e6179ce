// The dialog that starts a battle.

import { h } from "./dom.js";
import { ask } from "./rpc.js";
import { state, update } from "./state.js";
import { botOptions, fieldsOf, submitting } from "./widgets.js";
import { t } from "./words/index.js";

export const MOST_SEED = 2 ** 31 - 2;
/** What the lab takes for a deck or a team that it draws itself. */
const DRAWN = "/";

/** @param {number} least @param {number} most @returns {[number, string][]} */
export function counts(least, most) {
  return Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);
}

export function setupDialog() {
  const { ruleset, choices } = /** @type {Content} */ (state.content);
  const { choice, whole, kept } = fieldsOf(`new.${ruleset}`);
  /** @type {[string, string][]} */
  const sides = choices.map(({ key, name }) => [key, name]);
  const place = (/** @type {[number, string][]} */ seats) =>
    choice("seat", t("You play"), [...seats, ["none", t("Nobody: watch the bots")]]);
  const side = (/** @type {string} */ name, /** @type {string} */ label, /** @type {number} */ usual) =>
    choice(name, label, [...sides, [DRAWN, t("Drawn at random")]], (sides[usual] ?? sides[0])?.[0]);
  const pair = (/** @type {string} */ first, /** @type {string} */ second) => [
    side("first", first, 0),
    side("second", second, 1),
  ];
  const bot = choice("bot", t("Bots"), botOptions(), "greedy");
  const fields = {
    duel: () => [
      pair(t("Deck of seat 0"), t("Deck of seat 1")),
      place([
        [0, t("Seat 0, first")],
        [1, t("Seat 1, second")],
      ]),
      bot,
    ],
    table: () => [
      choice("seats", t("Seats"), counts(2, 8), 5),
      place(
        counts(0, Number(kept("seats") ?? 5) - 1).map(([seat]) => [
          seat,
          seat ? t("Seat {0}", seat) : t("Seat 0, the lord"),
        ]),
      ),
      choice("general", t("Your general"), [["", t("Dealt")], ...sides]),
      bot,
    ],
    arena: () => [
      pair(t("Team A"), t("Team B")),
      place([[0, t("The first of team A")]]),
      whole("fighters", t("Fighters in each team"), { min: 1, max: 1000, placeholder: t("As listed") }),
    ],
  };
  return h(
    "form",
    { onsubmit: submitting(start) },
    h("h2", { id: "dialog-title" }, t("New battle")),
    h(
      "div.fields",
      null,
      fields[ruleset](),
      whole("seed", t("Seed"), { min: 1, max: MOST_SEED, placeholder: t("Random") }),
    ),
    state.complaint && h("p.complaint", { role: "alert" }, state.complaint),
    h(
      "footer",
      null,
      h("button.button", { type: "button", onclick: () => update({ dialog: null }) }, t("Cancel")),
      h("button.button.primary", null, t("Start")),
    ),
  );
}

/** @param {Record<string, string>} fields */
async function start({ first, second, seat, seats, general, bot, fighters, seed }) {
  const whole = (/** @type {string | undefined} */ text) => (text === undefined ? undefined : Number(text));
  const params = {
    sides: first && [first, second],
    seat: seat === "none" ? null : Number(seat),
    seats: whole(seats),
    general,
    bot,
    fighters: whole(fighters),
    seed: whole(seed),
  };
  if (!(await ask("lab.new", params))) return;
  update({ dialog: null });
  location.hash = "#play";
}
