// Loads the reference engine into this process.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import "./polyfills.mjs";
import { bundleText, cachePath, sourceStamp, writeAtomically } from "./cache.mjs";
import { DATA_EXPORTS, INTERNALS } from "./symbols.mjs";

const objectOf = (names) => `{${Object.entries(names).map((pair) => pair.join(":"))}}`;

/** The bundle with its native import stubbed, its warnings muted and its internals exported. */
function moduleFile() {
  const file = cachePath(`engine-${sourceStamp("reference.mjs", "symbols.mjs")}.mjs`);
  if (!fs.existsSync(file)) {
    const body = bundleText().replace(/^import\{io as (\w+)\}from"[^"]+";/, "const $1=null,console={};");
    const exported = `export const internals=${objectOf(INTERNALS)},dataExports=${objectOf(DATA_EXPORTS)};`;
    writeAtomically(file, `${body}\n${exported}\n`);
  }
  return file;
}

const { internals, dataExports } = await import(pathToFileURL(moduleFile()).href);

export const reference = { ...internals, dataExports };

/** The reference's own card pool, at the current game version unless `playVersion` chose another. */
export let builtInData = reference.registry.resolve(reference.currentVersion());

/** Gives this process the cards and rules of an earlier game version. Call it before importing `play/`. */
export function playVersion(version) {
  builtInData = reference.registry.resolve(reference.currentVersion(version));
  const { createInitialState } = reference.Game;
  reference.Game.createInitialState = (options) => createInitialState({ ...options, versionBehavior: version });
}

/** Adds the cards of another registry to this process's pool. Call it before importing `play/`. */
export function addCards(registry) {
  const { entities } = registry.resolve(reference.currentVersion());
  builtInData = { ...builtInData, entities: new Map([...builtInData.entities, ...entities]) };
}

/** Turns off action previews and client notifications. Neither affects play. */
export function dropPresentation() {
  const nothing = () => {};
  Object.assign(reference.Preview.prototype, {
    previewSkill: nothing,
    previewEvent: nothing,
    getPreviewData: () => [],
  });
  Object.assign(reference.Game.prototype, { notifyOneImpl: nothing });
}
