// Puts the screens together, and keeps them up to date.

import { arenaPanel, arenaStage } from "./arena/panel.js";
import { paintField } from "./arena/field.js";
import { balance } from "./balance.js";
import { h, patch } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { banners, problems } from "./notices.js";
import { connect } from "./rpc.js";
import { header, nothingToShow } from "./shell.js";
import { isOnBalance, onUpdate, state, update } from "./state.js";
import { timeline } from "./timeline.js";
import { questionIn } from "./turns/choice.js";
import { duelStage } from "./turns/duel.js";
import { logPanel } from "./turns/log.js";
import { tableStage } from "./turns/table.js";
import { whyPanel } from "./why.js";
import { showTip } from "./widgets.js";

const SCREENS = { duel: [duelStage, logPanel], table: [tableStage, logPanel], arena: [arenaStage, arenaPanel] };
/** While an arena runs, its field is drawn for every frame, and the words around it this often. */
const WORDS_MS = 100;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));
let paintedAt = 0;
/** @type {EventTarget | null} */
let tipTarget = null;

/** @param {Content} content */
function screen(content) {
  const { battle } = state;
  if (isOnBalance()) return h("main.page", { "data-key": "balance" }, balance(content), banners(), problems(content));
  if (battle?.ruleset !== content.ruleset)
    return h("main.page", null, nothingToShow(content), banners(), problems(content));
  const [stage, panel] = SCREENS[battle.ruleset];
  return h(
    "main.workbench",
    { "data-key": battle.ruleset },
    h("div.stage", null, stage(battle.board), banners(), problems(content)),
    panel(battle.board),
    whyPanel(),
    timeline(battle),
  );
}

function paint() {
  const { content, battle } = state;
  const isStreaming = battle?.ruleset === "arena" && battle.isRunning && state.isOnline && !isOnBalance();
  if (!isStreaming || performance.now() - paintedAt > WORDS_MS) {
    paintedAt = performance.now();
    document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
    document.documentElement.dataset.theme = state.theme;
    patch(app, content ? [header(content), screen(content)] : banners());
    patch(dialog, state.dialog?.());
    if (state.dialog && !dialog.open) dialog.showModal();
    if (!state.dialog) dialog.close();
    showTip(tipTarget);
  }
  paintField();
}

/** @param {Battle | null} battle */
function receiveBattle(battle) {
  const old = state.battle;
  if (old?.serial !== battle?.serial) update({ why: null });
  // What was half chosen belongs to the question that it was chosen for.
  if (questionIn(old) !== questionIn(battle)) update({ path: [], marked: [], purse: [], preview: null });
  update({ battle });
}

/** @param {EventTarget | null} target */
function pointAt(target) {
  tipTarget = target;
  showTip(target);
}

onUpdate(paint);
connect((method, params) => {
  if (method === "lab.content")
    update({
      content: params.content,
      showsProblems:
        params.content.isBroken || params.content.diagnostics.some((/** @type {Diagnostic} */ each) => !each.location),
    });
  if (method === "lab.battle") receiveBattle(params.battle);
  if (method === "lab.batch") update({ batch: params.batch });
});
listenToKeys();
addEventListener("hashchange", () => update());
addEventListener("resize", () => update());
addEventListener("mouseover", ({ target }) => pointAt(target));
addEventListener(
  "focusin",
  ({ target }) => target instanceof Element && target.matches(":focus-visible") && pointAt(target),
);
addEventListener("focusout", () => pointAt(null));
dialog.addEventListener("close", () => update({ dialog: null }));
