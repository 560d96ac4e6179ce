// A trace in the page's language. The engine words its effects in English, with seats and owners by number; a
// sentence that is not known here is shown as it came.

import { h } from "../dom.js";
import { state } from "../state.js";
import { number, rich, signed, t, word } from "./index.js";

/**
 * @typedef {object} Phrase
 * @property {Child} words
 * @property {number} [seat] whom it is about
 * @property {string} [subject] which of that seat's things
 * @property {number} [health] what it adds to their health
 * @property {boolean} [isMinor] whether the log does without it
 */

export const SUITS = /** @type {Record<string, string>} */ ({ spade: "♠", heart: "♥", club: "♣", diamond: "♦" });

/** @param {number} rank */
export function rankName(rank) {
  return { 0: "", 1: "A", 11: "J", 12: "Q", 13: "K" }[rank] ?? String(rank);
}

/** @param {number} seat */
export function seatName(seat) {
  const { ruleset, board } = /** @type {Battle} */ (state.battle);
  if (ruleset === "table") return board.view.players[seat].general.name;
  if (board.seat === null) return t("Seat {0}", seat);
  return seat === board.seat ? t("You") : t("Opponent");
}

/** @param {Arena} board @param {number} index */
export function fighterName(board, index) {
  const [, , , , , , team, kind] = board.fighters[index];
  return `${board.kinds[kind]} ${"AB"[team]}${1 + index - team * board.firstOfSecondTeam}`;
}

/** @param {string} owner a seat or a fighter, as a trace names it */
function who(owner) {
  const [, seat, team, place] = /^(?:seat (\d)|fighter:([01])-(\d+))$/.exec(owner) ?? [];
  const board = state.battle?.board;
  if (team) return fighterName(board, Number(team) * board.firstOfSecondTeam + Number(place));
  return seat ? seatName(Number(seat)) : owner;
}

/** @param {string} label */
function thing(label) {
  const face = (/** @type {string} */ _, /** @type {string} */ suit, /** @type {string} */ rank) =>
    ` ${SUITS[suit]}${rankName(Number(rank))}`;
  return label === "a card" ? t("A card") : label.replace(/ \((spade|heart|club|diamond) (\d+)\)$/, face);
}

/** @param {number} amount @param {string} [kind] */
export function figure(amount, kind = "") {
  return h("b.figure", { class: [amount > 0 ? "gain" : "loss", kind.toLowerCase()] }, signed(amount));
}

/** @typedef {[RegExp, (...parts: string[]) => Phrase]} Rule */

/**
 * A sentence about one of a duel's entities.
 * @param {string} verb
 * @param {(name: string, ...parts: string[]) => Phrase} say
 * @returns {Rule}
 */
function ofEntity(verb, say) {
  return [
    new RegExp(`^(.*) of seat (\\d) ${verb}$`, "s"),
    (subject, seat, ...parts) => ({ seat: Number(seat), subject, ...say(thing(subject), ...parts) }),
  ];
}

/**
 * A sentence about a player.
 * @param {string} verb
 * @param {(name: string, ...parts: string[]) => Phrase} say
 * @returns {Rule}
 */
function ofSeat(verb, say) {
  return [
    new RegExp(`^seat (\\d) ${verb}$`, "s"),
    (seat, ...parts) => ({ seat: Number(seat), ...say(seatName(Number(seat)), ...parts) }),
  ];
}

/** @type {Record<Ruleset, Rule[]>} */
const RULES = {
  duel: [
    ofEntity("takes (\\d+) (\\w+) damage", (name, amount, kind) => ({
      words: rich("{0} {1} {2} damage", name, figure(-amount, kind), word(kind)),
      health: -amount,
    })),
    ofEntity("heals (\\d+)", (name, amount) => ({
      words: rich("{0} {1} health", name, figure(+amount)),
      health: +amount,
    })),
    ofEntity("enters the hand", (name) => ({ words: t("{0} enters the hand", name) })),
    ofEntity("overflows the hand", (name) => ({ words: t("{0} overflows the hand", name) })),
    ofEntity("enters", (name) => ({ words: t("{0} enters", name) })),
    ofEntity("is put in play", (name) => ({ words: t("{0} enters", name), isMinor: true })),
    ofEntity("leaves", (name) => ({ words: t("{0} leaves", name), isMinor: true })),
    ofEntity("becomes active", (name) => ({ words: t("{0} becomes active", name) })),
    ofEntity("is defeated", (name) => ({ words: t("{0} is defeated", name) })),
    ofEntity("takes the place of (.*)", (name, old) => ({ words: t("{0} takes the place of {1}", name, old) })),
    ofEntity("has (\\S+) (\\S+)", (name, variable, value) => ({
      words: t("{0}: {1} is {2}", name, word(variable), value),
      isMinor: true,
    })),
    ofSeat("gets a (?:(\\w+) )?die", (_, face) => ({ words: face ? t("A new die: {0}", word(face)) : t("A new die") })),
  ],
  table: [
    ofSeat("has (-?\\d+) hp \\(([+-]\\d+)\\)", (name, left, amount) => ({
      words: rich("{0} {1} health, {2} left", name, figure(+amount), left),
      health: +amount,
    })),
    ofSeat("has at most (-?\\d+) hp", (name, most) => ({ words: t("{0} has at most {1} health", name, most) })),
    ofSeat("uses (.*?)((?: on seat \\d,?)*)", (name, card, targets) => {
      const names = (targets.match(/seat \d/g) ?? []).map(who).join(t(", "));
      return {
        words:
          names && names !== name
            ? t("{0} uses {1} on {2}", name, thing(card), names)
            : t("{0} uses {1}", name, thing(card)),
      };
    }),
    ofSeat("responds with (.*)", (name, card) => ({ words: t("{0} responds with {1}", name, thing(card)) })),
    ofSeat("turns over", (name) => ({ words: t("{0} turns over", name) })),
    ofSeat("is chained", (name) => ({ words: t("{0} is chained", name) })),
    ofSeat("is freed", (name) => ({ words: t("{0} is freed", name) })),
    ofSeat("is dying", (name) => ({ words: t("{0} is dying", name) })),
    ofSeat("dies, a (.*)", (name, role) => ({ words: t("{0} dies: {1}", name, word(role)) })),
    [
      /^the turn of seat (\d) begins$/,
      (seat) => ({ seat: Number(seat), words: h("strong", null, t("{0}'s turn", seatName(Number(seat)))) }),
    ],
    [/^the judgement is (.*)$/s, (card) => ({ words: t("The judgement is {0}", thing(card)) })],
    [/^the (\w+) phase is skipped$/, (phase) => ({ words: t("{0} phase is skipped", word(phase)) })],
    [
      /^(.*) goes to the ([a-z ]+?)(?: of seat (\d))?$/s,
      (card, area, seat) => ({
        words: t("{0} → {1}", thing(card), seat ? t("{0} of {1}", word(area), seatName(Number(seat))) : word(area)),
        seat: seat ? Number(seat) : undefined,
        isMinor: area !== "hand" || card === "a card",
      }),
    ],
    [
      /^(.*) of (seat \d|nobody)$/s,
      (skill, owner) => ({ words: owner === "nobody" ? skill : `${skill} · ${who(owner)}`, isMinor: true }),
    ],
  ],
  arena: [
    [
      /^(\S+) takes (\S+) damage(?: from (\S+))?, and has (\S+) health(?: \((\w+)\))?$/,
      (target, amount, _, left, remark) => ({
        words: [
          rich("{0} {1} health, {2} left", who(target), figure(-amount), number(+left)),
          remark && ` · ${word(remark)}`,
        ],
        health: -amount,
      }),
    ],
    [
      /^(\S+) heals (\S+)$/,
      (target, amount) => ({ words: rich("{0} {1} health", who(target), figure(+amount)), health: +amount }),
    ],
    [/^(\S+) is revived$/, (target) => ({ words: t("{0} is revived", who(target)) })],
    [/^(\S+) gains (.*)$/s, (target, status) => ({ words: t("{0} gains {1}", who(target), status) })],
    [/^(\S+) loses (.*)$/s, (target, status) => ({ words: t("{0} loses {1}", who(target), status) })],
  ],
};

/** @param {string} text @returns {Phrase} */
function effect(text) {
  for (const [pattern, say] of RULES[state.battle?.ruleset ?? "duel"]) {
    const found = pattern.exec(text);
    if (found) return say(...found.slice(1));
  }
  return { words: h("span.verbatim", { lang: "en" }, text) };
}

/** @param {string} definition @returns {Phrase} */
function trigger(definition) {
  const [, name, owner] = /^(.*?)(?: \(\d+\))?(?: of (seat \d|nobody|fighter:\S+))?$/s.exec(definition) ?? [];
  const seat = owner?.startsWith("seat") ? Number(owner.slice(-1)) : undefined;
  return { words: [h("span.name", null, name), owner && owner !== "nobody" && ` · ${who(owner)}`], seat };
}

/** @param {string} reason */
function whyNot(reason) {
  /** @type {Record<string, string>} */
  const reasons = {
    condition: t("its condition is false"),
    spent: t("its uses are spent"),
    refused: t("it was declined"),
    void: t("it is not in force"),
  };
  return reasons[reason] ?? reason;
}

/** @param {Entry} entry @returns {Phrase} */
export function phrase({
  type,
  text = "",
  definition = "",
  name = "",
  reason = "",
  stage = "",
  value = 0,
  arguments: given = [],
}) {
  switch (type) {
    case "effect":
      return effect(text);
    case "ran":
      return trigger(definition);
    case "skipped":
      return {
        ...trigger(definition),
        words: rich("{0} does not fire: {1}", trigger(definition).words, whyNot(reason)),
        isMinor: reason === "refused",
      };
    case "stage":
      return { words: rich("{0}: damage is {1}", word(stage), h("b", null, number(value, 3))), isMinor: true };
    case "event":
      return { words: rich("on {0}", h("code", null, name)), isMinor: true };
    default:
      return { words: rich("cue {0}", h("code", null, `${name}(${given.map(who).join(", ")})`)), isMinor: true };
  }
}
