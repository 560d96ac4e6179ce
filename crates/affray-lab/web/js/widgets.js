// Controls that several screens share.

import { icon } from "./art.js";
import { h, patch } from "./dom.js";
import { state, update } from "./state.js";
import { t } from "./words/index.js";

const TIP_GAP = 8;
const TOKENS =
  /(\/\/.*|--\s.*|^\s*\/?\*.*)|("[^"]*"|'[^']*')|(\b\d+(?:\.\d+)?\b)|(?<![\w)\]])(:[A-Za-z]\w*)|\b(define|on|when|import|from|as|const|let|if|else|for|of|return|function|local|then|end|and|or|not)\b/g;
const TOKEN_CLASSES = ["comment", "string", "number", "shortcut", "keyword"];

/** The attributes that give an element a tooltip. @param {string} title @param {string} [text] */
export function tip(title, text = "") {
  return { "data-tip": title, "data-tip-text": text };
}

/** Shows the tooltip of what is pointed at or has the focus. @param {EventTarget | null} target */
export function showTip(target) {
  const box = /** @type {HTMLElement} */ (document.getElementById("tip"));
  const owner = target instanceof Element && target.isConnected ? target.closest("[data-tip]") : null;
  document.querySelector("[aria-describedby=tip]")?.removeAttribute("aria-describedby");
  box.hidden = !owner;
  if (!owner) return;
  owner.setAttribute("aria-describedby", "tip");
  const paragraphs = (owner.getAttribute("data-tip-text") ?? "").split("\n\n").filter(Boolean);
  patch(box, [h("strong", null, owner.getAttribute("data-tip")), paragraphs.map((text) => h("p", null, text))]);
  const [around, own] = [owner.getBoundingClientRect(), box.getBoundingClientRect()];
  // What has a text is explained over the side panel, where it hides no preview and no recent line.
  const panel = paragraphs.length ? document.querySelector(".panel")?.getBoundingClientRect() : undefined;
  const isOverPanel = panel && around.right <= panel.left;
  const above = around.top - own.height - TIP_GAP;
  const left = isOverPanel ? panel.left + TIP_GAP : around.left + (around.width - own.width) / 2;
  const top = isOverPanel ? panel.top + TIP_GAP : above > 0 ? above : around.bottom + TIP_GAP;
  box.style.left = `${Math.max(TIP_GAP, Math.min(left, innerWidth - own.width - TIP_GAP))}px`;
  box.style.top = `${Math.max(TIP_GAP, top)}px`;
}

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Record<string, unknown>} [more] */
export function iconButton(name, label, onclick, more) {
  return h(
    "button.button.square",
    { "type": "button", "aria-label": label, ...tip(label), onclick, ...more },
    icon(name),
  );
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 * @param {Record<string, unknown>} [more]
 */
export function select(options, chosen, choose, more) {
  const onchange = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
  return h(
    "select",
    { onchange, ...more },
    options.map(([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label)),
  );
}

/**
 * Labelled inputs, which keep what was typed under a prefix, and give it by name on submitting.
 * @param {string} prefix
 */
export function fieldsOf(prefix) {
  const keep = (/** @type {string} */ name, /** @type {string} */ value) =>
    update({ fields: { ...state.fields, [`${prefix}.${name}`]: value } });
  const kept = (/** @type {string} */ name) => state.fields[`${prefix}.${name}`];
  return {
    kept,
    /**
     * @param {string} name
     * @param {string} label
     * @param {[string | number, string][]} options
     * @param {string | number} [usual]
     */
    choice: (name, label, options, usual = options[0]?.[0]) =>
      h(
        "label.field",
        null,
        label,
        select(options, kept(name) ?? usual, (value) => keep(name, value), { name }),
      ),
    /** @param {string} name @param {string} label @param {{ min: number, max: number, placeholder: string }} limits */
    whole: (name, label, limits) => {
      const oninput = (/** @type {Event} */ event) => keep(name, /** @type {HTMLInputElement} */ (event.target).value);
      return h(
        "label.field",
        null,
        label,
        h("input", { type: "number", name, value: kept(name) ?? "", oninput, ...limits }),
      );
    },
  };
}

/**
 * A handler for a form, which gets the fields that are not empty.
 * @param {(fields: Record<string, string>) => unknown} use
 */
export function submitting(use) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const entries = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    use(Object.fromEntries(entries.filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)])));
  };
}

/** @returns {[string, string][]} */
export function botOptions() {
  return [
    ["random", t("Random")],
    ["greedy", t("Greedy")],
    ["search", t("Search")],
  ];
}

/** Lines of code, with one of them marked. @param {Excerpt} excerpt @param {Place} place */
export function listing({ first, lines }, place) {
  const coloured = (/** @type {string} */ line) =>
    line
      .split(TOKENS)
      .map((part, index) => (part && index % 6 ? h("span", { class: TOKEN_CLASSES[(index % 6) - 1] }, part) : part));
  const row = (/** @type {string} */ line, /** @type {number} */ index) =>
    h(
      "div.code-line",
      { class: first + index === place.line && "marked" },
      h("span.line-number", null, first + index),
      h("code", null, coloured(line)),
    );
  return h("div.listing", { tabindex: 0, lang: "en" }, lines.map(row));
}

/** @param {Place} place */
export function placeName({ path, line, column }) {
  return `${path}:${line}:${column}`;
}
