// From clicks to answers. Each option that the lab offers is a path of spots on the board, such as a card and then its
// target. The page only follows those paths: what is legal, the lab has said.

import { h } from "../dom.js";
import { ask, call } from "../rpc.js";
import { state, update } from "../state.js";
import { t } from "../words/index.js";

/** How long a move is pointed at before its preview is asked for. */
const DWELL_MS = 80;

/** What tells a battle's open question from any other. @param {Battle | null} battle */
export function questionIn(battle) {
  return JSON.stringify([battle?.serial, battle?.line, battle?.at, battle?.board.pending]);
}

export class Chooser {
  /** The battle as it was drawn. A click that comes between a newer one and its drawing is meant for this. */
  battle = state.battle;
  /** The spots that the board has drawn. @type {Set<string>} */
  drawn = new Set();
  /** The spots that earlier questions of the same answer have taken. @type {string[]} */
  taken = [];

  /** @param {{ min: number, max: number } | null} pending @param {string[][]} paths by option @param {string[]} pay */
  constructor(pending, paths, pay = []) {
    this.pending = pending;
    this.paths = paths;
    this.pay = pay;
    this.takesSeveral = pending !== null && !(pending.min === 1 && pending.max === 1);
  }

  isCurrent() {
    return questionIn(this.battle) === questionIn(state.battle);
  }

  /** The options whose paths start like this. @param {string[]} path */
  optionsAlong(path) {
    return this.paths.flatMap((each, option) => (path.every((spot, index) => each[index] === spot) ? [option] : []));
  }

  /**
   * The attributes of a button that stands for a spot.
   * @param {string} name
   * @param {...(string | false | undefined | null)} classes
   */
  spot(name, ...classes) {
    this.drawn.add(name);
    const path = [...state.path, name];
    const options = this.optionsAlong(path);
    const [option] = options;
    const isComplete = options.length > 0 && options.every((each) => this.paths[each].length === path.length);
    const isChosen = this.takesSeveral ? state.marked.includes(option) : state.path.includes(name);
    const common = {
      "data-spot": name,
      "class": [
        ...classes,
        options.length > 0 && "legal",
        (isChosen || (!options.length && this.taken.includes(name))) && "chosen",
      ],
    };
    if (!options.length) {
      const startsAfresh = state.path.length > 0 && this.optionsAlong([name]).length > 0;
      const onclick = startsAfresh && (() => (isChosen ? update({ path: [] }) : this.follow([name])));
      return { ...common, "aria-disabled": !onclick, onclick };
    }
    if (this.takesSeveral) {
      const onclick = () =>
        this.isCurrent() &&
        update({ marked: isChosen ? state.marked.filter((each) => each !== option) : [...state.marked, option] });
      return { ...common, "aria-pressed": isChosen, onclick };
    }
    const [enter, leave] = [options.length === 1 && (() => this.preview(option)), () => update({ preview: null })];
    const onclick = () => (isComplete ? this.send([option]) : this.follow(path));
    return { ...common, onclick, onmouseenter: enter, onfocus: enter, onmouseleave: leave, onblur: leave };
  }

  /** @param {string[]} path */
  follow(path) {
    const options = this.optionsAlong(path);
    if (options.length === 1) this.send(options);
    else if (this.isCurrent()) update({ path, preview: null });
  }

  /** @param {number[]} pick */
  send(pick) {
    if (!this.isCurrent()) return;
    ask("lab.answer", { at: this.battle?.at, answer: { pick, pay: this.pay.length ? this.pay : undefined } });
  }

  /** @param {number} option */
  preview(option) {
    const asked = { option, changes: null };
    update({ preview: asked });
    setTimeout(async () => {
      if (state.preview !== asked || !this.isCurrent()) return;
      const result = await call("lab.preview", { at: this.battle?.at, answer: { pick: [option] } }).catch(() => null);
      if (result && state.preview === asked) update({ preview: { option, changes: result.changes } });
    }, DWELL_MS);
  }

  /**
   * Buttons for the next spots that the board has not drawn, so call it last.
   * @param {(option: number, spot: string) => [label: Child, attributes?: object]} describe
   */
  others(describe) {
    const buttons = this.optionsAlong(state.path).map((option) => {
      const name = this.paths[option][state.path.length];
      if (name === undefined) return h("button.button.legal", { onclick: () => this.send([option]) }, t("Done"));
      if (this.drawn.has(name)) return null;
      const [label, attributes] = describe(option, name);
      return h("button.button", { "data-key": name, ...this.spot(name), ...attributes }, label);
    });
    const { min = 0, max = 0 } = this.pending ?? {};
    const count = state.marked.length;
    const confirm = {
      "data-spot": "confirm",
      "disabled": count < min || count > max,
      "onclick": () => this.send(state.marked),
    };
    return [
      buttons,
      state.path.length > 0 && h("button.button", { onclick: () => update({ path: [], preview: null }) }, t("Cancel")),
      this.taken.length > 0 && h("button.button", { onclick: () => ask("lab.retract") }, t("Cancel")),
      this.takesSeveral && h("button.button.primary.legal", confirm, count ? t("Confirm {0}", count) : t("Keep all")),
    ];
  }
}
