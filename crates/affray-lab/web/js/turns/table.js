// A table's board.

import { emblem, hueOf, icon } from "../art.js";
import { h } from "../dom.js";
import { tip } from "../widgets.js";
import { t, word } from "../words/index.js";
import { rankName, seatName, SUITS } from "../words/trace.js";
import { Chooser } from "./choice.js";
import { counters, figures, forecast, promptBar, tally, withVariables } from "./pieces.js";

const PHASES = ["start", "judge", "draw", "play", "discard", "finish"];
const SORT_ICONS = /** @type {Record<string, string>} */ ({
  basic: "status",
  trick: "event",
  delayed_trick: "judge",
  weapon: "physical",
  armor: "shield",
  defensive_ride: "mount",
  offensive_ride: "mount",
  treasure: "geo",
});
/** Beyond this, health is a number and not pips. */
const MOST_PIPS = 6;

/** @param {TableOffer} offer @param {number} option */
function pathOf({ type, card, seat, skill }, option) {
  if (type === "card" && card) return [`card.${card.id}`];
  if (type === "player") return [`seat.${seat}`];
  if (type === "skill") return [`skill.${skill?.key}`];
  return [["pass", "confirm"].includes(type) ? type : `option.${option}`];
}

/** @param {Face} face */
function pip({ suit, number }) {
  return h("span.suit", { class: suit }, SUITS[suit], rankName(number));
}

class Board {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.near = table.seat ?? 0;
    this.chooser = new Chooser(table.pending, table.pending?.options.map(pathOf) ?? []);
    this.chooser.taken = table.pending ? table.trail.flatMap((offer) => pathOf(offer, -1)) : [];
  }

  /** @param {string} kind @param {string} key */
  text(kind, key) {
    return this.table.words.texts[`${kind} ${key}`] ?? "";
  }

  /** @param {TableCard} card */
  faceOf(card) {
    const face = card.countsAs ?? card;
    const title = card.countsAs ? t("{0} as {1}", card.name, face.name) : card.name;
    return {
      face,
      icon: SORT_ICONS[this.table.words.sorts[face.key]] ?? "status",
      about: tip(title, this.text("card", face.key)),
    };
  }

  /** @param {TableCard} card */
  card(card) {
    const { face, icon: name, about } = this.faceOf(card);
    return h(
      "div.held",
      { "data-key": card.id },
      h(
        "button.card",
        { ...this.chooser.spot(`card.${card.id}`), ...about, style: { "--hue": hueOf(face.key) } },
        emblem(face.key, name === "status" ? { letter: [...face.name][0] ?? "" } : { icon: name }),
        h("span.title", null, face.name),
        pip(face),
      ),
    );
  }

  /** @param {TableCard} card @param {string} [name] */
  cardChip(card, name) {
    const { face, icon: usual, about } = this.faceOf(card);
    return h(
      "button.chip",
      { ...this.chooser.spot(`card.${card.id}`, name), ...about },
      h("span.badge", null, icon(name ?? usual)),
      h("span.clip", null, face.name),
      pip(face),
    );
  }

  /** @param {string} label @param {string} [text] @param {Child} [more] */
  note(label, text = "", more) {
    return h("span.chip", { tabindex: 0, ...tip(label, text) }, h("span.clip", null, label), more);
  }

  /** All that lies before a player. @param {number} seat */
  belongings(seat) {
    const { equipment, judgements, statuses, piles, hand, sealedSlots, dying, chained, faceUp, drank } =
      this.table.view.players[seat];
    const flags = [dying && t("Dying"), chained && t("Chained"), !faceUp && t("Turned over"), drank > 0 && t("Drunk")];
    const isOffered = (/** @type {TableCard} */ card) => this.chooser.optionsAlong([`card.${card.id}`]).length > 0;
    return [
      [...flags, ...sealedSlots.map((slot) => t("{0} sealed", word(slot)))].map(
        (flag) => flag && h("span.tag.bad", null, flag),
      ),
      equipment.known.map((card) => this.cardChip(card)),
      judgements.known.map((card) => this.cardChip(card, "judge")),
      statuses.map(({ key, name, vars }) =>
        this.note(name, withVariables(this.text("status", key), vars), counters(vars)),
      ),
      this.table.words.marks[seat].map(({ name, text }) => this.note(name, text)),
      Object.entries(piles).map(([key, { count, known }]) =>
        this.note(this.table.words.piles[key], namesOf(known), h("span.counter", null, count)),
      ),
      seat !== this.near && hand.known.filter(isOffered).map((card) => this.cardChip(card, "cards")),
    ];
  }

  /** @param {number} seat */
  player(seat) {
    const { general, role, kingdom, hp, maxHp, shield, dead, hand, skills } = this.table.view.players[seat];
    const shownSkills = skills.filter(({ key }) => !key.startsWith("#"));
    const about = [
      word(kingdom),
      this.text("general", general.key),
      ...shownSkills.map(({ key, name }) => `${name}: ${this.text("skill", key)}`),
    ];
    const pips =
      maxHp > MOST_PIPS
        ? `${hp}/${maxHp}`
        : Array.from({ length: Math.max(maxHp, 0) }, (_, index) => h("i", { class: index < hp && "full" }));
    const label = t("{0}, seat {1}, health {2} of {3}", general.name, seat, hp, maxHp);
    const skill = (/** @type {Choice} */ { key, name }) =>
      h(
        "button.talent",
        { ...this.chooser.spot(seat === this.near ? `skill.${key}` : ""), ...tip(name, this.text("skill", key)) },
        name,
      );
    return h(
      "div.player",
      { "class": [seat === this.table.view.current && "active", dead && "defeated"], "data-kingdom": kingdom },
      h(
        "button.portrait",
        { ...this.chooser.spot(`seat.${seat}`), ...tip(general.name, about.join("\n\n")), "aria-label": label },
        emblem(general.key, { letter: [...general.name][0] ?? "" }),
        h("span.role", { "data-role": role }, role ? word(role) : "?"),
        h("span.seat-number", null, seat),
        h("span.nameplate", null, h("span.clip", null, general.name)),
      ),
      h(
        "div.vitals",
        null,
        h("span.hearts", { class: hp <= 1 && "low" }, pips),
        shield > 0 && tally("shield", t("Shield"), shield),
        tally(
          "cards",
          t("Hand"),
          [hand.count, seat !== this.near && hand.known.length > 0 && icon("eye")],
          namesOf(hand.known),
        ),
      ),
      h("div.chips", null, shownSkills.map(skill), seat !== this.near && this.belongings(seat)),
      figures(this.table.log, seat),
      forecast(seat),
    );
  }

  felt() {
    const {
      view: { phase, current, drawPile, discardPile, processing },
      words,
    } = this.table;
    const shown = processing.known.length ? processing.known : discardPile.known.slice(-4);
    return h(
      "div.felt",
      null,
      h(
        "ol.phases",
        { "aria-label": t("{0}'s turn", seatName(current)) },
        PHASES.map((each) => h("li", { "aria-current": each === phase }, word(each))),
      ),
      h(
        "div.hand.in-play",
        { class: !processing.known.length && "spent" },
        shown.map((card) => this.card(card)),
      ),
      h(
        "div.piles",
        null,
        tally("pile", t("Draw pile"), drawPile.count, namesOf(drawPile.known.slice(0, 12))),
        tally("cards", t("Discard pile"), discardPile.count),
        words.banners.map(({ name, text }) => this.note(name, text)),
      ),
    );
  }

  question() {
    const {
      pending,
      words: { reason, prompt },
    } = this.table;
    const questions = /** @type {Record<string, string>} */ ({
      play: t("Your play phase"),
      use: t("Use a card?"),
      respond: t("Respond with a card?"),
      invoke: t("Invoke it?"),
      order: t("Which skill goes first?"),
      option: t("Choose one"),
      cards: t("Choose a card"),
      players: t("Choose a player"),
    });
    return [
      reason && h("span.reason", { tabindex: 0, ...tip(reason.name, reason.text) }, reason.name),
      questions[pending?.kind ?? ""],
      prompt && h("small", null, prompt),
    ];
  }

  /** @param {number} option @returns {[Child, object?]} */
  describe(option) {
    const { kind, options } = /** @type {NonNullable<Table["pending"]>} */ (this.table.pending);
    const { type, card, owner, skill } = options[option];
    if (type === "pass") return [kind === "play" ? t("End the play phase") : kind === "invoke" ? t("No") : t("Pass")];
    if (type === "confirm") return [kind === "invoke" ? t("Yes") : t("Done")];
    if (type === "unseen")
      return [
        [icon("cards"), t("Hidden")],
        tip(owner == null ? t("A hidden card") : t("A hidden card of {0}", seatName(owner))),
      ];
    if (skill)
      return [[skill.name, card && [": ", card.name, pip(card)]], tip(skill.name, this.text("skill", skill.key))];
    if (card) return [[card.name, pip(card)], this.faceOf(card).about];
    const value = this.table.words.options[option] ?? t("A card");
    return [Object.hasOwn(SUITS, value) ? `${SUITS[value]} ${word(value)}` : value];
  }
}

/** @param {Face[]} cards */
function namesOf(cards) {
  return cards.map(({ name, suit, number }) => `${name} ${SUITS[suit] ?? ""}${rankName(number)}`).join("\n");
}

/** @param {Table} table */
export function tableStage(table) {
  const board = new Board(table);
  const { players, round } = table.view;
  // Turns go anticlockwise: to the right, along the top, and down the left.
  const others = players.slice(1).map((_, index) => board.player((board.near + 1 + index) % players.length));
  const [right, left] = others.length > 2 ? [others.shift(), others.pop()] : [];
  const dock = h(
    "div.dock",
    null,
    board.player(board.near),
    h(
      "div.hand",
      null,
      players[board.near].hand.known.map((card) => board.card(card)),
    ),
    h("div.chips.belongings", null, board.belongings(board.near)),
  );
  const felt = board.felt();
  return h(
    "div.table",
    null,
    h("div.far-seats", null, others.reverse()),
    h("div.middle", null, left, felt, right),
    promptBar(
      table,
      t("Round {0}", round),
      board.question(),
      board.chooser.others((option) => board.describe(option)),
    ),
    dock,
  );
}
