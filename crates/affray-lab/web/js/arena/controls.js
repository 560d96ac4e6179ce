// The arena's keys and pointer.

import { ask } from "../rpc.js";
import { state, update } from "../state.js";
import { explain } from "../why.js";
import { cellAt, figureAt, fighterAt } from "./field.js";

/** By the key's place and not its letter, so that it suits any layout. @type {Record<string, Cell>} */
const HEADINGS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** @type {Set<string>} */
const held = new Set();
/** What a drag makes of the cells that it crosses. @type {boolean | null} */
let isBuilding = null;

/** @returns {Arena} */
function board() {
  return state.battle?.board;
}

function steer() {
  const sum = (/** @type {number} */ axis) =>
    Math.sign([...held].reduce((total, code) => total + HEADINGS[code][axis], 0));
  if (state.battle?.ruleset === "arena" && board().hero) ask("lab.steer", { heading: [sum(0), sum(1)] });
}

/** @param {Cell} cell */
function isWall([x, z]) {
  return board().walls.some((wall) => wall[0] === x && wall[1] === z);
}

/** @param {Cell} step */
function moveCursor([dx, dz]) {
  const [width, height] = board().size;
  const [x, z] = state.cell ? [state.cell[0] + dx, state.cell[1] + dz] : [width >> 1, height >> 1];
  update({ cell: [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(z, height - 1))] });
}

/** Says whether the key was one of the arena's. @param {KeyboardEvent} event */
export function arenaKeyDown({ code, shiftKey, repeat }) {
  const { cell } = state;
  const { hero, inspected, fighters } = board();
  const slot = /^Digit[1-9]$/.test(code) ? Number(code.at(-1)) - 1 : -1;
  const turn = { BracketLeft: -1, BracketRight: 1 }[code];
  if (code in HEADINGS && shiftKey) {
    moveCursor(HEADINGS[code]);
  } else if (code in HEADINGS) {
    held.add(code);
    if (!repeat) steer();
  } else if (hero?.abilities[slot]) {
    ask("lab.cast", { slot });
  } else if (code === "KeyB" && cell) {
    ask("lab.wall", { cell, isUp: !isWall(cell) });
  } else if (code === "KeyG" && cell) {
    ask("lab.go", { cell });
  } else if (turn) {
    ask("lab.inspect", { fighter: ((inspected?.fighter ?? 0) + turn + fighters.length) % fighters.length });
  } else {
    return false;
  }
  return true;
}

/** @param {KeyboardEvent} event */
export function arenaKeyUp({ code }) {
  if (held.delete(code)) steer();
}

export function releaseKeys() {
  if (!held.size) return;
  held.clear();
  steer();
}

/** @param {Figure} figure */
export async function explainFigure({ at, entry }) {
  await ask("lab.run", { isRunning: false });
  const result = await ask("lab.explain", { at, entry });
  if (result) explain(at, result.entries, result.focus);
}

export const pointerHandlers = {
  /** @param {PointerEvent} event */
  onpointerdown(event) {
    const [figure, fighter, cell] = [figureAt(event), fighterAt(event), cellAt(event)];
    isBuilding = null;
    if (event.button === 2 && cell) ask("lab.go", { cell });
    if (event.button !== 0) return;
    if (figure) explainFigure(figure);
    else if (fighter >= 0) ask("lab.inspect", { fighter });
    else if (cell) ask("lab.wall", { cell, isUp: (isBuilding = !isWall(cell)) });
  },
  /** @param {PointerEvent} event */
  onpointermove(event) {
    const cell = cellAt(event);
    if (!(event.buttons & 1)) isBuilding = null;
    if (String(cell) === String(state.cell)) return;
    update({ cell });
    if (cell && isBuilding !== null) ask("lab.wall", { cell, isUp: isBuilding });
  },
  onpointerleave: () => update({ cell: null }),
  oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
};
