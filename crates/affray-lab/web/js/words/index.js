// The page's own words. English is the key, and `{0}` stands for the first argument.

import { state } from "../state.js";
import { chinese } from "./chinese.js";

/** @param {string} english @param {...Child} values @returns {Child[]} */
export function rich(english, ...values) {
  const template = (state.language === "zh" && Object.hasOwn(chinese, english) && chinese[english]) || english;
  return template.split(/\{(\d)\}/).map((part, index) => (index % 2 ? values[Number(part)] : part));
}

/** @param {string} english @param {...(string | number)} values */
export function t(english, ...values) {
  return rich(english, ...values).join("");
}

/** One of the engine's words, such as `cryo` or `maxHealth`, for people. @param {string} name */
export function word(name) {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
  return t(spaced.charAt(0).toUpperCase() + spaced.slice(1));
}

const FORMATS = [0, 1, 2, 3].map((maximumFractionDigits) => new Intl.NumberFormat("en", { maximumFractionDigits }));

/** @param {number} value @param {0 | 1 | 2 | 3} [decimals] */
export function number(value, decimals = 1) {
  return FORMATS[decimals].format(value);
}

/** @param {number} value */
export function signed(value) {
  return `${value < 0 ? "−" : value > 0 ? "+" : ""}${number(Math.abs(value))}`;
}

/** @param {number | null} share @param {number} [decimals] */
export function percent(share, decimals = 1) {
  return share === null ? "–" : `${(share * 100).toFixed(decimals)}%`;
}
