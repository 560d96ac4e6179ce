// The keyboard, beyond Tab and Enter, which reach everything.

import { arenaKeyDown, arenaKeyUp, releaseKeys } from "./arena/controls.js";
import { h } from "./dom.js";
import { ask } from "./rpc.js";
import { setupDialog } from "./setup.js";
import { isOnBalance, state, update } from "./state.js";
import { stepBack, togglePlay } from "./timeline.js";
import { t } from "./words/index.js";

export function listenToKeys() {
  addEventListener("keydown", (event) => press(event) && event.preventDefault());
  addEventListener("keyup", arenaKeyUp);
  addEventListener("blur", releaseKeys);
}

/** Says whether the key was one of the lab's. @param {KeyboardEvent} event */
function press(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const focused = document.activeElement;
  const isTyping =
    focused?.matches("select, input:not([type=range])") || (focused?.matches("input") && key.startsWith("Arrow"));
  if (ctrlKey || metaKey || altKey || isTyping || state.dialog || !state.content) return false;
  /** @type {Record<string, () => unknown>} */
  const actions = { "n": () => update({ dialog: setupDialog }), "?": () => update({ dialog: keysDialog }) };
  if (state.battle && !isOnBalance()) {
    if (state.battle.ruleset === "arena" && arenaKeyDown(event)) return true;
    Object.assign(
      actions,
      {
        "p": togglePlay,
        ",": stepBack,
        ".": () => ask("lab.step"),
        "Escape": escape,
        "ArrowLeft": () => focusMove(-1),
        "ArrowRight": () => focusMove(1),
      },
      focused?.matches("button, a") ? {} : { " ": togglePlay },
    );
  }
  const action = actions[key.length === 1 ? key.toLowerCase() : key];
  action?.();
  return Boolean(action);
}

function escape() {
  const { pending, trail } = state.battle?.board ?? {};
  if (state.why) update({ why: null });
  else if (pending && trail.length) ask("lab.retract");
  else update({ path: [], marked: [], purse: [], preview: null, cell: null });
}

/** @param {number} step */
function focusMove(step) {
  const moves = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".legal")]);
  const index = moves.findIndex((move) => move === document.activeElement);
  moves.at((index < 0 ? Math.min(step, 0) : index + step) % moves.length)?.focus();
}

export function keysDialog() {
  /** @type {[string, [string[], string][]][]} */
  const groups = [
    [
      t("Everywhere"),
      [
        [["N"], t("New battle")],
        [["P", t("Space")], t("Run or pause")],
        [[",", "."], t("Step back or forward")],
        [["Esc"], t("Close, or choose afresh")],
      ],
    ],
    [
      t("Duel and table"),
      [
        [["←", "→"], t("Go through the legal moves")],
        [["Enter"], t("Make the move")],
      ],
    ],
    [
      t("Arena"),
      [
        [["W", "A", "S", "D"], t("Move; the arrows do too")],
        [["1", "…", "9"], t("Use an ability")],
        [["Shift", "↑"], t("Move the cell cursor")],
        [["B"], t("Block or open that cell")],
        [["G"], t("Walk to that cell")],
        [["[", "]"], t("Inspect another fighter")],
      ],
    ],
  ];
  return h(
    "form",
    { method: "dialog" },
    h("h2", { id: "dialog-title" }, t("Keyboard")),
    groups.map(([title, rows]) => [
      h("h3", null, title),
      h(
        "dl.keys",
        null,
        rows.map(([keys, meaning]) => [
          h(
            "dt",
            null,
            keys.map((key) => h("kbd", null, key)),
          ),
          h("dd", null, meaning),
        ]),
      ),
    ]),
    h("footer", null, h("button.button.primary", null, t("Close"))),
  );
}
