// Why something happened: its place in the trace, and the lines of content behind it.

import { h } from "./dom.js";
import { call } from "./rpc.js";
import { state, update } from "./state.js";
import { pointName } from "./timeline.js";
import { iconButton, listing, placeName } from "./widgets.js";
import { number, t, word } from "./words/index.js";
import { phrase } from "./words/trace.js";

/** The positions of the entries that enclose one, the nearest first. @param {Entry[]} entries @param {number} index */
export function causesOf(entries, index) {
  const causes = [];
  for (let earlier = index - 1, depth = entries[index].depth; earlier >= 0 && depth > 0; earlier--) {
    if (entries[earlier].depth >= depth) continue;
    depth = entries[earlier].depth;
    if (["ran", "event"].includes(entries[earlier].type)) causes.push(earlier);
  }
  return causes;
}

/** The stages of the damage that an entry reports, from its base. @param {Entry[]} entries @param {number} index */
function stagesOf(entries, index) {
  const { health } = phrase(entries[index]);
  /** @type {Entry[]} */
  const stages = [];
  if (health === undefined || health > 0) return stages;
  for (const entry of entries.slice(0, index).reverse()) {
    if (entry.depth > entries[index].depth) continue;
    if (entry.depth < entries[index].depth || phrase(entry).health !== undefined) break;
    if (entry.type === "stage") stages.unshift(entry);
    if (entry.stage === "base") break;
  }
  return stages;
}

/** @param {number} at @param {Entry[]} entries @param {number} focus */
export async function explain(at, entries, focus) {
  const isNew = state.why?.entries !== entries;
  /** @type {Why} */
  const why = { at, entries, focus, source: null };
  const place = [focus, ...causesOf(entries, focus)].map((index) => entries[index].location).find(Boolean);
  if (place) {
    const excerpt = await call("lab.source", { path: place.path, line: place.line }).catch(() => null);
    why.source = excerpt && { ...excerpt, place };
  }
  update({ why });
  requestAnimationFrame(() => {
    const row = document.querySelector(".why [aria-current=true]");
    if (isNew && row instanceof HTMLElement) row.focus();
    document.querySelector(".why .marked")?.scrollIntoView({ block: "center" });
  });
}

export function whyPanel() {
  if (!state.why) return null;
  const { at, entries, focus, source } = state.why;
  const [causes, stages] = [causesOf(entries, focus), stagesOf(entries, focus)];
  const least = entries.reduce((depth, entry) => Math.min(depth, entry.depth), Infinity);
  const row = (/** @type {Entry} */ entry, /** @type {number} */ index) =>
    h(
      "li",
      { style: { "--depth": entry.depth - least } },
      h(
        "button.entry",
        {
          "class": [entry.type, causes.includes(index) && "cause"],
          "aria-current": index === focus,
          "onclick": () => explain(at, entries, index),
        },
        h("span", null, phrase(entry).words),
        entry.location && h("small", null, `${entry.location.path.split("/").at(-1)}:${entry.location.line}`),
      ),
    );
  return h(
    "aside.why",
    { "aria-label": t("Why") },
    h(
      "header",
      null,
      h("h2", null, t("Why")),
      h("small", null, pointName(at)),
      iconButton("close", t("Close"), () => update({ why: null })),
    ),
    h(
      "div.verdict",
      null,
      h("p", null, phrase(entries[focus]).words),
      stages.length > 0 &&
        h(
          "ol.stages",
          null,
          stages.map(({ stage = "", value = 0 }) => h("li", null, h("b", null, number(value, 3)), word(stage))),
        ),
    ),
    h("ol.tree", null, entries.map(row)),
    h(
      "div.source",
      null,
      source
        ? [h("p.place", null, placeName(source.place)), listing(source, source.place)]
        : h("p.none", null, t("No line of the pack is behind this entry.")),
    ),
  );
}
