// The arena from above. It is a canvas, because hundreds of fighters move in every frame.

import { hueOf } from "../art.js";
import { state } from "../state.js";
import { number, signed, word } from "../words/index.js";

/** For how many frames a figure floats, and a hit shape shows. */
const FIGURE_FRAMES = 50;
const SHAPE_FRAMES = 18;
const WIDE = 5;
const PADDING = 14;
/** Below this many pixels to a cell, fighters are too small for their numbers. */
const ROOMY = 18;
/** Half the width of a figure's letter, and how many figures float over a crowd. */
const LETTER = 4.5;
const CROWD_FIGURES = 16;
const TURN = 2 * Math.PI;
const COLOURS = /** @type {const} */ ([
  "ground",
  "line",
  "wall",
  "near",
  "far",
  "text",
  "muted",
  "accent",
  "good",
  "bad",
  "poise",
  "windup",
  "active",
  "recover",
  "surface",
]);

/** Where cell (0, 0) begins on the canvas, and a cell's size. */
const camera = { left: 0, bottom: 0, scale: 1 };
/** @type {{ theme: string, colours: Record<typeof COLOURS[number], string>, font: string } | undefined} */
let palette;
/** The figures as they were last drawn. @type {{ figure: Figure, text: string, x: number, y: number }[]} */
let floating = [];

/** @returns {Arena} */
const board = () => state.battle?.board;
const across = (/** @type {number} */ x) => camera.left + (x + board().size[0] / 2) * camera.scale;
const down = (/** @type {number} */ z) => camera.bottom - (z + board().size[1] / 2) * camera.scale;

/** @param {MouseEvent} event @returns {Cell | null} */
export function cellAt({ offsetX, offsetY }) {
  const [x, z] = [
    Math.floor((offsetX - camera.left) / camera.scale),
    Math.floor((camera.bottom - offsetY) / camera.scale),
  ];
  return x >= 0 && z >= 0 && x < board().size[0] && z < board().size[1] ? [x, z] : null;
}

/** @param {MouseEvent} event */
export function fighterAt({ offsetX, offsetY }) {
  return board().fighters.findIndex(
    ([x, z, , radius, health]) =>
      health > 0 && Math.hypot(across(x) - offsetX, down(z) - offsetY) <= radius * camera.scale,
  );
}

/** @param {MouseEvent} event */
export function figureAt({ offsetX, offsetY }) {
  return floating.findLast(
    ({ text, x, y }) => Math.abs(x - offsetX) < text.length * LETTER && Math.abs(y - offsetY) < 10,
  )?.figure;
}

class Painter {
  /** @param {CanvasRenderingContext2D} context @param {NonNullable<typeof palette>} palette @param {number} at */
  constructor(context, { colours, font }, at) {
    this.pen = context;
    this.colours = colours;
    this.font = font;
    this.at = at;
    this.teams = [colours.near, colours.far];
  }

  /**
   * @param {string} colour
   * @param {number} alpha
   * @param {() => void} trace
   * @param {number} [width] of the line; without one it is filled
   */
  draw(colour, alpha, trace, width) {
    const { pen } = this;
    pen.globalAlpha = alpha;
    pen.beginPath();
    trace();
    if (width) Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
    else Object.assign(pen, { fillStyle: colour }).fill();
  }

  /** @param {Cell} cell @param {number} inset */
  square([x, z], inset) {
    const { left, bottom, scale } = camera;
    this.pen.roundRect(
      left + x * scale + inset,
      bottom - (z + 1) * scale + inset,
      scale - 2 * inset,
      scale - 2 * inset,
      scale / 8,
    );
  }

  ground() {
    const { pen, colours } = this;
    const {
      size: [width, height],
      walls,
    } = board();
    const { left, bottom, scale } = camera;
    const outline = () => pen.roundRect(left, bottom - height * scale, width * scale, height * scale, 6);
    this.draw(colours.ground, 1, outline);
    pen.globalAlpha = 0.5;
    pen.fillStyle = colours.line;
    for (let x = 1; x < width && scale > 5; x++)
      pen.fillRect(Math.round(left + x * scale), bottom - height * scale, 1, height * scale);
    for (let z = 1; z < height && scale > 5; z++) pen.fillRect(left, Math.round(bottom - z * scale), width * scale, 1);
    this.draw(colours.line, 1, outline, 2);
    this.draw(colours.wall, 1, () => walls.forEach((cell) => this.square(cell, 0.5)));
    const { cell } = state;
    if (cell) this.draw(colours.accent, 1, () => this.square(cell, 1), 2);
  }

  routes() {
    const { pen } = this;
    const { routes, fighters, hero } = board();
    for (const [fighter, corners] of routes) {
      const [x, z, , , , , team] = fighters[fighter];
      const colour = fighter === hero?.fighter ? this.colours.accent : this.teams[team];
      const [endX, endZ] = corners[corners.length - 1];
      pen.setLineDash([2, 6]);
      this.draw(colour, 0.9, () => [[x, z], ...corners].forEach(([x, z]) => pen.lineTo(across(x), down(z))), 2);
      pen.setLineDash([]);
      this.draw(colour, 0.9, () => pen.arc(across(endX), down(endZ), 3, 0, TURN));
    }
  }

  shapes() {
    const { pen } = this;
    for (const [at, team, x, z, radius, facing, spread] of board().shapes) {
      const strength = 1 - (this.at - at) / SHAPE_FRAMES;
      const trace = () => {
        if (spread < 3.1) pen.moveTo(across(x), down(z));
        pen.arc(across(x), down(z), radius * camera.scale, -facing - spread, -facing + spread);
        pen.closePath();
      };
      // In a crowd, the wide searches for allies would hide all else.
      if (strength <= 0 || (radius > WIDE && camera.scale < ROOMY)) continue;
      this.draw(this.teams[team], (radius > WIDE ? 0.06 : 0.28) * strength, trace);
      if (camera.scale >= ROOMY) this.draw(this.teams[team], strength, trace, 1.5);
    }
  }

  /** @param {Fighter} fighter @param {number} index */
  body([worldX, worldZ, facing, radius, health, , team, , phase, progress], index) {
    const { pen, colours } = this;
    const [x, y, size] = [
      across(worldX),
      down(worldZ),
      Math.max(2, radius * camera.scale * (camera.scale >= ROOMY ? 1 : 0.8)),
    ];
    const circle =
      (/** @type {number} */ margin, share = 1) =>
      () =>
        pen.arc(x, y, size + margin, -TURN / 4, TURN * (share - 0.25));
    if (health <= 0) return this.draw(this.teams[team], 0.18, circle(0));
    const ring =
      index === board().hero?.fighter ? colours.accent : index === board().inspected?.fighter && colours.muted;
    if (ring) this.draw(ring, 1, circle(camera.scale >= ROOMY ? 8 : 4), 2);
    // The body is a drop that points the way it faces.
    this.draw(this.teams[team], 1, () => {
      pen.arc(x, y, size, -facing + 0.75, -facing - 0.75 + TURN);
      pen.lineTo(x + Math.cos(facing) * size * 1.4, y - Math.sin(facing) * size * 1.4);
    });
    const isRoomy = camera.scale >= ROOMY;
    if (phase)
      this.draw(
        [colours.windup, colours.active, colours.recover][phase - 1],
        1,
        circle(isRoomy ? 4 : 1.5, progress),
        isRoomy ? 3 : 1.5,
      );
    if (!isRoomy) return;
    pen.fillStyle = colours.surface;
    pen.fillText(String(1 + index - team * board().firstOfSecondTeam), x, y + 0.5);
  }

  /** @param {Fighter} fighter */
  bars([worldX, worldZ, , radius, health, poise, , , , , statuses]) {
    const { pen, colours } = this;
    const isRoomy = camera.scale >= ROOMY;
    if (!isRoomy && health === 1) return;
    const [width, thickness] = [camera.scale * 1.2, isRoomy ? 4 : 2];
    const [left, top] = [
      across(worldX) - width / 2,
      down(worldZ) - radius * camera.scale - thickness * (isRoomy ? 4.2 : 2.5),
    ];
    /** @type {[string, number, number, number][]} */
    const parts = [
      [colours.line, 1, 0, thickness],
      [health < 0.3 ? colours.bad : colours.good, health, 0, thickness],
      [colours.poise, poise, thickness + 1, thickness / 2],
    ];
    for (const [colour, share, offset, height] of parts) {
      pen.fillStyle = colour;
      pen.fillRect(left, top + offset, width * share, height);
    }
    statuses.forEach((id, place) => {
      pen.fillStyle = statusColour(id);
      pen.fillRect(left + place * (thickness * 1.5 + 1), top - thickness * 1.5 - 1, thickness * 1.5, thickness * 1.5);
    });
  }

  projectiles() {
    const { pen } = this;
    for (const [x, z, heading, radius, team] of board().projectiles) {
      const size = Math.max(1.5, radius * camera.scale * 0.7);
      this.draw(
        this.teams[team],
        0.3,
        () =>
          [0, 1].forEach((back) =>
            pen.lineTo(across(x - Math.cos(heading) * back), down(z - Math.sin(heading) * back)),
          ),
        size * 1.4,
      );
      this.draw(this.teams[team], 1, () => pen.arc(across(x), down(z), size, 0, TURN));
    }
  }

  figures() {
    const { pen, colours } = this;
    const recent = board().figures.filter(({ at }) => this.at - at < FIGURE_FRAMES);
    floating = [];
    // Newer figures push older ones up.
    for (const figure of (camera.scale >= ROOMY
      ? recent
      : recent.filter(({ amount }) => amount).slice(-CROWD_FIGURES)
    ).reverse()) {
      const place = {
        figure,
        text: figureText(figure),
        x: across(figure.x),
        y: down(figure.z) - camera.scale * 1.6 - (this.at - figure.at) * 0.7,
      };
      while (
        floating.some(
          ({ text, x, y }) =>
            Math.abs(x - place.x) < (text.length + place.text.length) * LETTER && Math.abs(y - place.y) < 14,
        )
      )
        place.y -= 5;
      floating.push(place);
    }
    Object.assign(pen, {
      font: `700 ${camera.scale >= ROOMY ? 15 : 11}px ${this.font}`,
      lineWidth: 4,
      strokeStyle: colours.ground,
    });
    for (const { figure, text, x, y } of floating) {
      pen.globalAlpha = Math.min(1, 3 * (1 - (this.at - figure.at) / FIGURE_FRAMES));
      pen.fillStyle = figure.isHealing ? colours.good : colours.text;
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }
}

/** @param {number} id */
export function statusColour(id) {
  return `hsl(${hueOf(String(id))} 70% 55%)`;
}

/** @param {Figure} figure */
function figureText({ amount, isHealing, remark }) {
  return amount ? signed(isHealing ? amount : -amount) : remark ? word(remark) : number(0);
}

export function paintField() {
  const canvas = document.querySelector("canvas");
  const context = canvas?.getContext("2d");
  if (!canvas || !context || state.battle?.ruleset !== "arena") return;
  const theme = document.documentElement.dataset.theme ?? "";
  if (palette?.theme !== theme) {
    // Colours are read through `color`, which settles `light-dark()`.
    const read = (/** @type {string} */ name) =>
      getComputedStyle(Object.assign(canvas, { style: `color: var(--${name})` })).color;
    palette = {
      theme,
      colours: /** @type {any} */ (Object.fromEntries(COLOURS.map((name) => [name, read(name)]))),
      font: getComputedStyle(canvas).fontFamily,
    };
  }
  const { clientWidth, clientHeight } = canvas;
  const [width, height] = board().size;
  const pixels = {
    width: Math.round(clientWidth * devicePixelRatio),
    height: Math.round(clientHeight * devicePixelRatio),
  };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  camera.scale = Math.max(0.01, Math.min((clientWidth - 2 * PADDING) / width, (clientHeight - 2 * PADDING) / height));
  camera.left = (clientWidth - width * camera.scale) / 2;
  camera.bottom = (clientHeight + height * camera.scale) / 2;

  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, clientWidth, clientHeight);
  Object.assign(context, {
    lineCap: "round",
    lineJoin: "round",
    textAlign: "center",
    textBaseline: "middle",
    font: `700 ${camera.scale * 0.5}px ${palette.font}`,
  });
  const painter = new Painter(context, palette, state.battle.at);
  const { fighters } = board();
  painter.ground();
  painter.routes();
  painter.shapes();
  fighters.forEach((fighter, index) => fighter[4] <= 0 && painter.body(fighter, index));
  fighters.forEach((fighter, index) => fighter[4] > 0 && painter.body(fighter, index));
  context.globalAlpha = 1;
  fighters.forEach((fighter) => fighter[4] > 0 && painter.bars(fighter));
  painter.projectiles();
  painter.figures();
}
