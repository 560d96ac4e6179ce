// The bar at the top: what is being worked on, and the ways to something else.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { keysDialog } from "./keys.js";
import { ask, complain } from "./rpc.js";
import { setupDialog } from "./setup.js";
import { isOnBalance, remember, state, update } from "./state.js";
import { iconButton, tip } from "./widgets.js";
import { t, word } from "./words/index.js";

/** With its escapes, a recording of this size still fits in one of the lab's messages. */
const MOST_RECORDING_MIB = 32;

/** @param {Content} content */
export function header(content) {
  const tab = (/** @type {string} */ hash, /** @type {string} */ label, /** @type {boolean} */ isCurrent) =>
    h("a.tab", { "href": hash, "aria-current": isCurrent ? "page" : null }, label);
  const ruleset = (/** @type {Ruleset} */ name) =>
    h(
      "button",
      { "aria-pressed": name === content.ruleset, "onclick": () => ask("lab.ruleset", { ruleset: name }) },
      word(name),
    );
  const [isDark, isChinese] = [state.theme === "dark", state.language === "zh"];
  return h(
    "header.top",
    null,
    h("h1.brand", null, h("img", { src: "/icon.svg", alt: "" }), "Affray", h("span", null, "Lab")),
    h("div.segments", { "role": "group", "aria-label": t("Ruleset") }, content.rulesets.map(ruleset)),
    h("nav", null, tab("#play", t("Battle"), !isOnBalance()), tab("#balance", t("Balance"), isOnBalance())),
    packStatus(content),
    h("button.button", { onclick: () => update({ dialog: setupDialog }) }, icon("plus"), t("New battle")),
    h("button.button", { onclick: chooseRecording }, icon("open"), t("Open")),
    iconButton("keys", t("Keyboard"), () => update({ dialog: keysDialog })),
    h(
      "button.button.square",
      {
        "lang": isChinese ? "en" : "zh-Hans",
        "aria-label": isChinese ? "English" : "中文",
        "onclick": () => remember("language", isChinese ? "en" : "zh"),
      },
      isChinese ? "EN" : "中",
    ),
    iconButton(isDark ? "sun" : "moon", isDark ? t("Light theme") : t("Dark theme"), () =>
      remember("theme", isDark ? "light" : "dark"),
    ),
  );
}

/** @param {Content} content */
function packStatus({ packs, isBroken, diagnostics }) {
  const name = packs.map((path) => path.split(/[\\/]/).filter(Boolean).at(-1)).join(", ") || t("Starter pack");
  const about = packs.length
    ? tip(t("Watching for changes"), packs.join("\n"))
    : tip(t("Starter pack"), t("To watch a pack of your own, run: affray lab my-pack"));
  const tone = isBroken ? "bad" : diagnostics.length ? "wary" : "good";
  const onclick = () => update({ showsProblems: !state.showsProblems });
  return h(
    "button.pack",
    { "class": tone, onclick, "aria-expanded": diagnostics.length ? state.showsProblems : null, ...about },
    h("i.dot"),
    h("span.clip", null, name),
    diagnostics.length > 0 && h("b", null, icon("alert"), diagnostics.length),
  );
}

function chooseRecording() {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file", accept: ".affray" }));
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (file.size > MOST_RECORDING_MIB << 20)
      return complain(t("{0} is larger than {1} MiB.", file.name, MOST_RECORDING_MIB));
    if (await ask("lab.open", { name: file.name, text: await file.text() })) location.hash = "#play";
  };
  input.click();
}

/** @param {Content} content */
export function nothingToShow({ isBroken }) {
  const advice = isBroken ? t("Mend the pack and save it: the lab is watching.") : t("Start one, or open a recording.");
  return h("div.empty", null, icon("physical"), h("h2", null, t("No battle yet")), h("p", null, advice));
}
