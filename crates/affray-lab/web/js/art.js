// Icons, and the emblems that stand in for the pictures that packs do not have.

import { svg } from "./dom.js";

const PATHS = /** @type {Record<string, string>} */ ({
  cryo: "M12 2v20M3.3 7l17.4 10M3.3 17 20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3",
  hydro: "M12 3c4 5 7 8 7 11.5a7 7 0 0 1-14 0C5 11 8 8 12 3zM9 15a3 3 0 0 0 3 3",
  pyro: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7 1 2 2 3 3 3 1-3 0-6 1-9z",
  electro: "M13 2 5 14h6l-1 8 9-13h-6z",
  anemo: "M3 9h9a3 3 0 1 0-3-3M3 13h15a3 3 0 1 1-3 3M3 17h7",
  geo: "m12 2 9 10-9 10-9-10zm0 6 3.6 4-3.6 4-3.6-4z",
  dendro: "M5 19C3 9 10 4 20 4c0 10-5 17-15 15zm-2 2 11-11",
  omni: "m12 2 2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  physical: "M20 4h-4L7 13l4 4 9-9zM5 11l8 8m-4-4-5 5",
  piercing: "M4 20 20 4m-8 0h8v8M4 15v5h5",
  heal: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
  shield: "m12 3 8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  usage: "M20 12a8 8 0 1 1-2.5-5.8M20 3v5h-5",
  duration: "M6 3h12M6 21h12M8 3c0 7 8 11 8 18M16 3c0 7-8 11-8 18",
  status: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  support: "M5 21V4h14l-3 4.5 3 4.5H5",
  event: "m12 3 2.7 6 6.3.6-4.8 4.2L17.6 20 12 16.8 6.4 20l1.4-6.2L3 9.6 9.3 9z",
  mount: "M6 20C1 10 6 4 12 4s11 6 6 16h-3c3-7 1-12-3-12s-6 5-3 12z",
  judge: "M12 3v18M7 21h10M4 7h16M6 7l-3 7h6zm12 0-3 7h6z",
  cards: "M8 3h11v15H8zM5 7v14h10",
  pile: "m12 3 9 5-9 5-9-5zm-9 9 9 5 9-5M3 16l9 5 9-5",
  die: "m12 2 9 5v10l-9 5-9-5V7z",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M19 5l-9 7 9 7z",
  last: "M18 5v14M5 5l9 7-9 7z",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  branch: "M7 3v18M7 15c0-5 10-2 10-9M14 8l3-4 3 4",
  download: "M12 3v12m-5-5 5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h10v11z",
  plus: "M12 5v14M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  check: "m5 13 4 4L19 7",
  alert: "M12 3 2 20h20zm0 7v4m0 3v.01",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-6v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  keys: "M2 6h20v12H2zm4 4h.01M10 10h.01M14 10h.01M18 10h.01M7 14h10",
  chart: "M4 4v16h16M8 16v-5m4 5V7m4 9v-7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
});

/** @param {string} name */
export function icon(name) {
  const path = Object.hasOwn(PATHS, name) ? PATHS[name] : PATHS.status;
  return svg("svg.icon", { "viewBox": "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));
}

/** A generator of numbers from 0 to 1 that depends only on a text. @param {string} text */
function drawsOf(text) {
  let word = [...text].reduce((hash, letter) => Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619), 2166136261);
  return () => {
    word = Math.imul(word ^ (word >>> 15), 2246822507) + 0x9e3779b9;
    return (word >>> 0) / 2 ** 32;
  };
}

/** A hue for something that has no colour of its own. @param {string} key */
export function hueOf(key) {
  return Math.round(drawsOf(key)() * 360);
}

/**
 * A star over ridges, the same for the same key, around an icon or a letter.
 * @param {string} key
 * @param {{ icon: string } | { letter: string }} centre
 */
export function emblem(key, centre) {
  const draw = drawsOf(key);
  const points = 2 * (5 + Math.floor(draw() * 8));
  const inner = 24 + draw() * 8;
  const star = Array.from({ length: points }, (_, index) => {
    const [angle, radius] = [(index / points) * 2 * Math.PI, index % 2 ? inner : 40];
    return `${(Math.sin(angle) * radius).toFixed(1)},${(-Math.cos(angle) * radius).toFixed(1)}`;
  });
  const ridge = (/** @type {number} */ height) => {
    const peaks = Array.from({ length: 9 }, (_, index) => `${index * 25 - 100},${(height - draw() * 22).toFixed(1)}`);
    return svg("polygon.ridge", { points: `-100,70 ${peaks.join(" ")} 100,70` });
  };
  return svg(
    "svg.emblem",
    { "viewBox": "-80 -46 160 104", "preserveAspectRatio": "xMidYMid slice", "aria-hidden": true },
    svg("circle.ring", { "r": 48 + draw() * 10, "stroke-dasharray": `${1 + Math.floor(draw() * 12)} 5` }),
    svg("circle.ring", { r: 66 + draw() * 10 }),
    svg("polygon.star", { points: star.join(" ") }),
    ridge(40),
    ridge(56),
    svg("circle.disc", { r: 20 }),
    "icon" in centre
      ? svg("path.glyph", { d: PATHS[centre.icon] ?? PATHS.status, transform: "scale(1.1) translate(-12 -12)" })
      : svg("text.letter", null, centre.letter),
  );
}
