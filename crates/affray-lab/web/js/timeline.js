// The bar at the bottom, which moves through a battle and its branches.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { ask } from "./rpc.js";
import { state, update } from "./state.js";
import { iconButton, select, tip } from "./widgets.js";
import { t } from "./words/index.js";

export const FRAMES_A_SECOND = 60;
const SPEEDS = [0.25, 1, 4, 16];

/**
 * Where the slider is being dragged to. One seek is under way at a time, so a drag builds no queue.
 * @type {number | null}
 */
let wanted = null;

/** @param {number} to */
async function seek(to) {
  const isSeeking = wanted !== null;
  wanted = to;
  if (isSeeking) return;
  for (let sent = null; sent !== wanted;) await ask("lab.seek", { to: (sent = wanted) });
  wanted = null;
  update();
}

export function stepBack() {
  const at = wanted ?? state.battle?.at;
  if (at) seek(at - 1);
}

export function togglePlay() {
  ask("lab.run", { isRunning: !state.battle?.isRunning });
}

/** @param {number} at */
export function pointName(at) {
  return state.battle?.ruleset === "arena" ? t("frame {0}", at) : t("move {0}", at);
}

/** @param {Battle} battle */
export function timeline({ ruleset, at, last, isRunning, speed, line, lines, board }) {
  const isOver = at === last && board.winners !== null;
  const oninput = (/** @type {Event} */ event) => seek(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  const shown = wanted ?? at;
  /** @type {[number, string][]} */
  const branches = Array.from({ length: lines }, (_, index) => [
    index,
    index ? t("Branch {0}", index) : t("Main line"),
  ]);
  return h(
    "footer.timeline",
    { "aria-label": t("Timeline") },
    iconButton("first", t("To the start"), () => seek(0), { disabled: at === 0 }),
    iconButton("back", t("Step back"), stepBack, { disabled: at === 0 }),
    iconButton(isRunning ? "pause" : "play", isRunning ? t("Pause") : t("Run"), togglePlay, {
      class: "primary",
      disabled: isOver,
    }),
    iconButton("forward", t("Step forward"), () => ask("lab.step"), { disabled: isOver }),
    iconButton("last", t("To the end"), () => seek(last), { disabled: at === last }),
    select(
      [...new Set([...SPEEDS, speed])].map((each) => [each, `${each}×`]),
      speed,
      (each) => ask("lab.run", { speed: Number(each) }),
      { "aria-label": t("Speed") },
    ),
    h("input.scrubber", {
      "type": "range",
      "min": 0,
      "max": last,
      "value": shown,
      oninput,
      "style": { "--share": last ? shown / last : 0 },
      "aria-label": t("Timeline"),
      "aria-valuetext": pointName(at),
    }),
    h(
      "output.position",
      { "aria-live": "off" },
      h("b", null, at),
      ` / ${last}`,
      ruleset === "arena" && h("small", null, t("{0} s", (at / FRAMES_A_SECOND).toFixed(1))),
    ),
    lines > 1 &&
      select(branches, line, (each) => ask("lab.line", { line: Number(each) }), {
        "aria-label": t("Branches"),
        "data-key": "lines",
      }),
    h(
      "button.button",
      {
        "data-key": "branch",
        "disabled": board.winners !== null,
        "onclick": () => ask("lab.branch"),
        ...tip(t("Play on from here in a new branch")),
      },
      icon("branch"),
      t("Branch"),
    ),
    board.isRecordable === false
      ? h(
          "button.button",
          {
            onclick: () => ask("lab.refight"),
            ...tip(
              t("Fight again"),
              t(
                "The content changed in mid-fight, which no recording can hold. Fight it again under the present content to download it.",
              ),
            ),
          },
          icon("usage"),
          t("Fight again"),
        )
      : h("a.button", { href: "/recording", download: "" }, icon("download"), t("Download")),
  );
}
