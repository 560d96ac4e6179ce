// A duel's board.

import { emblem, hueOf, icon } from "../art.js";
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { tip } from "../widgets.js";
import { t, word } from "../words/index.js";
import { seatName } from "../words/trace.js";
import { Chooser } from "./choice.js";
import { counters, figures, forecast, promptBar, tally, withVariables } from "./pieces.js";

/** The icons of hints, by the number that content gives them. */
const HINT_ICONS = ["physical", "cryo", "hydro", "pyro", "electro", "anemo", "geo", "dendro", "piercing", "heal"];
const SORT_ICONS = /** @type {Record<string, string>} */ ({
  equipment: "physical",
  support: "support",
  eventCard: "event",
});
const ZONE_SLOTS = 4;

/** @param {Position} position */
function spotOf({ seat, zone, character, index }) {
  return [seat, zone, character, index].filter((part) => part !== undefined).join(".");
}

/** @param {DuelOffer} offer @param {number} seat */
function pathOf({ type, hand, id, die, character, targets = [] }, seat) {
  if (type === "tune") return [`tune.${hand}`];
  if (type === "skill") return [`skill.${id}`, ...targets.map(spotOf)];
  if (hand !== undefined) return [`${seat}.hand.${hand}`, ...targets.map(spotOf)];
  if (character !== undefined) return [`${seat}.characters.${character}`];
  return [type ?? (die === undefined ? `select.${id}` : `die.${die}`)];
}

/** @param {Cost | null | undefined} cost */
function price(cost) {
  if (!cost) return null;
  const parts = Object.entries(cost);
  return h(
    "span.price",
    null,
    (parts.length ? parts : [["aligned", 0]]).map(([kind, count]) =>
      h(
        "b.cost",
        { "class": kind, "role": "img", "aria-label": `${count} ${word(String(kind))}` },
        kind === "legend" ? "★" : count,
      ),
    ),
  );
}

class Board {
  /** @param {Duel} duel */
  constructor(duel) {
    this.duel = duel;
    this.near = duel.seat ?? 0;
    this.offers = duel.pending?.options ?? [];
    const { dice } = duel.view.players[this.near];
    this.chooser = new Chooser(
      duel.pending,
      this.offers.map((offer) => pathOf(offer, this.near)),
      state.purse.map((index) => String(dice[index])),
    );
    this.hints = new Map(duel.words.hints.map(([position, figure]) => [spotOf(position), figure]));
  }

  /** The first offer that starts at a spot. @param {string} spot */
  offerAt(spot) {
    return this.offers.at(this.chooser.optionsAlong([spot])[0] ?? this.offers.length);
  }

  /** @param {Entity} entity @param {string} spot */
  entity({ id, vars }, spot) {
    const { name, text, sort } = this.duel.words.printed[id];
    const hint = "hintIcon" in vars && (HINT_ICONS[vars.hintIcon] ?? "status");
    return h(
      "button.chip",
      { ...this.chooser.spot(spot), ...tip(name, withVariables(text, vars)) },
      h(
        "span.badge",
        { class: hint },
        icon(hint || SORT_ICONS[sort] || ("shield" in vars ? "shield" : "status")),
        this.hints.get(spot),
      ),
      h("span.clip", null, name),
      counters(vars),
    );
  }

  /** @param {number} seat @param {Character} character @param {number} index */
  character(seat, { id, alive, health, maxHealth, energy, maxEnergy, aura, entities, vars }, index) {
    const { printed, skills } = this.duel.words;
    const { name, text, element, skillIds } = printed[id];
    const spot = `${seat}.characters.${index}`;
    const isActive = this.duel.view.players[seat].active === index;
    const about = [text, ...skillIds.map((skill) => `${skills[skill].name}: ${skills[skill].text}`)].join("\n\n");
    const label = t("{0}, health {1} of {2}, energy {3} of {4}", name, health, maxHealth, energy, maxEnergy);
    const switching = !state.path.length && this.offerAt(spot)?.cost;
    return h(
      "div.character",
      { class: [element ?? "physical", isActive && "active", !alive && "defeated"] },
      h(
        "button.portrait",
        {
          ...this.chooser.spot(spot),
          ...tip(name, withVariables(about, vars)),
          "aria-label": label,
          "aria-current": isActive,
        },
        emblem(String(id), { icon: element ?? "physical" }),
        h("span.health", null, health),
        h(
          "span.energy",
          null,
          Array.from({ length: Math.min(maxEnergy, 8) }, (_, pip) => h("i", { class: pip < energy && "full" })),
        ),
        h(
          "span.auras",
          null,
          aura.map((each) => h("span.aura", { class: each, ...tip(word(each)) }, icon(each))),
        ),
        switching && h("span.switching", null, icon("swap"), price(switching)),
        h("span.nameplate", null, h("span.clip", null, name)),
        h("span.meter", { style: { "--share": health / Math.max(maxHealth, 1) } }),
      ),
      h(
        "div.chips",
        null,
        entities.map((entity, position) => this.entity(entity, `${seat}.entities.${index}.${position}`)),
      ),
      figures(this.duel.log, seat, name),
      forecast(seat, index),
    );
  }

  /** @param {number} seat @param {"supports" | "summons"} zone @param {string} title */
  zone(seat, zone, title) {
    const entities = this.duel.view.players[seat][zone];
    const vacant = Array.from({ length: Math.max(0, ZONE_SLOTS - entities.length) }, () => h("i.vacant"));
    return h(
      "section.zone",
      null,
      h("h3", null, title),
      entities.map((entity, index) => this.entity(entity, `${seat}.${zone}.${index}`)),
      vacant,
    );
  }

  /** @param {number} seat */
  field(seat) {
    const { characters, combatStatuses } = this.duel.view.players[seat];
    return h(
      "div.field-side",
      { class: seat === this.near ? "near" : "far" },
      this.zone(seat, "supports", t("Supports")),
      h(
        "div.team",
        null,
        h(
          "div.chips.combat",
          null,
          combatStatuses.map((entity, index) => this.entity(entity, `${seat}.combatStatuses.${index}`)),
          forecast(seat),
        ),
        h(
          "div.characters",
          null,
          characters.map((character, index) => this.character(seat, character, index)),
        ),
      ),
      this.zone(seat, "summons", t("Summons")),
    );
  }

  /** @param {number} seat */
  nameTag(seat) {
    const { turn, phase, players } = this.duel.view;
    const { pile, declaredEnd } = players[seat];
    const piled = /** @type {(Entity | null)[]} */ (pile).flatMap((card) =>
      card ? this.duel.words.printed[card.id].name : [],
    );
    return h(
      "div.name-tag",
      { class: [seat === this.near ? "near" : "far", turn === seat && phase === "action" && "on-turn"] },
      h("b", null, seatName(seat)),
      tally("pile", t("Pile"), pile.length, piled.join(", ")),
      declaredEnd && h("span.tag", null, t("Round ended")),
    );
  }

  /** @param {number} seat */
  farBar(seat) {
    const { hand, dice } = this.duel.view.players[seat];
    return h(
      "div.far-bar",
      null,
      this.nameTag(seat),
      h(
        "div.backs",
        { "role": "group", "aria-label": t("Hand: {0}", hand.length) },
        hand.map((card, index) => (card ? this.entity(card, `${seat}.hand.${index}`) : h("i.back"))),
      ),
      h(
        "div.dice",
        { "role": "img", "aria-label": t("Dice: {0}", dice.length) },
        dice.map((face) => h("span.die", { class: face ?? "unknown" }, face && icon(face))),
      ),
    );
  }

  /** @param {DuelCard} card @param {number} index */
  card({ id, attachments }, index) {
    const { printed } = this.duel.words;
    const { name, text, sort, cost } = printed[id];
    const spot = `${this.near}.hand.${index}`;
    const tuning = this.offerAt(`tune.${index}`)?.into;
    const tune = tuning && t("Tune a die to {0}", word(tuning));
    const about = [text, ...attachments.map((each) => `${printed[each.id].name}: ${printed[each.id].text}`)].join(
      "\n\n",
    );
    return h(
      "div.held",
      null,
      h(
        "button.card",
        { ...this.chooser.spot(spot), ...tip(name, about), style: { "--hue": hueOf(String(id)) } },
        emblem(String(id), { icon: SORT_ICONS[sort] ?? "event" }),
        h("span.title", null, name),
        price(this.offerAt(spot)?.cost ?? cost),
        attachments.length > 0 && h("span.attached", null, `+${attachments.length}`),
      ),
      tune &&
        !state.path.length &&
        h(
          "button.tune",
          { ...this.chooser.spot(`tune.${index}`, tuning), ...tip(tune), "aria-label": `${tune}: ${name}` },
          icon("die"),
        ),
    );
  }

  /** @param {string | null} face @param {number} index */
  die(face, index) {
    const [name, isPaying] = [face ?? "unknown", state.purse.includes(index)];
    const purse = isPaying ? state.purse.filter((each) => each !== index) : [...state.purse, index];
    const use =
      this.duel.pending?.kind === "action"
        ? {
            "class": [name, isPaying && "chosen"],
            "aria-pressed": isPaying,
            "onclick": () => update({ purse }),
            ...tip(word(name), t("Mark dice before a move to pay with them.")),
          }
        : { ...this.chooser.spot(`die.${index}`, name), ...tip(word(name)) };
    return h("button.die", { ...use, "aria-label": word(name) }, icon(name));
  }

  skills() {
    const { active, characters } = this.duel.view.players[this.near];
    const { printed, skills } = this.duel.words;
    const holders = active === null ? [] : [characters[active], ...characters[active].entities];
    return holders
      .flatMap(({ id }) => printed[id].skills)
      .map(([id, cost]) =>
        h(
          "button.skill",
          { ...this.chooser.spot(`skill.${id}`), ...tip(skills[id].name, skills[id].text) },
          h("span.clip", null, skills[id].name),
          price(this.offerAt(`skill.${id}`)?.cost ?? cost),
        ),
      );
  }

  dock() {
    const { hand, dice } = this.duel.view.players[this.near];
    return h(
      "div.dock",
      null,
      h(
        "div.purse",
        null,
        this.nameTag(this.near),
        h(
          "div.dice",
          null,
          dice.map((face, index) => this.die(face, index)),
        ),
      ),
      h(
        "div.hand",
        null,
        hand.map((card, index) => card && this.card(card, index)),
      ),
      h("div.skills", null, this.skills()),
    );
  }

  prompt() {
    const { pending, view, words } = this.duel;
    const questions = /** @type {Record<string, string>} */ ({
      mulligan: t("Mark the cards to put back"),
      reroll: t("Mark the dice to roll again"),
      active: t("Choose your active character"),
      select: t("Choose one"),
      action: t("Your turn"),
    });
    const others = this.chooser.others((option, spot) => {
      const { type, id = 0 } = this.offers[option];
      if (type === "end") return [t("End the round")];
      if (state.path.length) return [t("Target {0}", 1 + Number(spot.split(".").at(-1)))];
      const { name, text } = type === "skill" ? words.skills[id] : words.printed[id];
      return [name, tip(name, text)];
    });
    const standing = view.round ? t("Round {0}", view.round) : t("Opening");
    return promptBar(
      this.duel,
      standing,
      state.path.length ? t("Choose a target") : questions[pending?.kind ?? ""],
      others,
    );
  }
}

/** @param {Duel} duel */
export function duelStage(duel) {
  const board = new Board(duel);
  const [farBar, far, near, dock] = [
    board.farBar(1 - board.near),
    board.field(1 - board.near),
    board.field(board.near),
    board.dock(),
  ];
  return h("div.duel", null, farBar, far, board.prompt(), near, dock);
}
