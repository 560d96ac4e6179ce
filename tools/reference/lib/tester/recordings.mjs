// Recordings, made on first use and then read from the cache.
import fs from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { cachePath, sha256, sourceStamp, writeAtomically } from "../cache.mjs";

// Any edit to these files, even to a comment, makes every game be recorded again.
const MAKERS = ["canonical", "deck-rules", "decks", "match", "policy", "random", "record", "trace"];
const stamp = sourceStamp(...MAKERS.map((name) => `play/${name}.mjs`));

let recorder;

async function loadRecorder() {
  (await import("../reference.mjs")).dropPresentation();
  return import("../play/record.mjs");
}

export async function recording(number, deckOptions) {
  const file = cachePath("recordings", sha256(stamp + JSON.stringify(deckOptions)).slice(0, 12), `${number}.json.gz`);
  if (!fs.existsSync(file)) {
    recorder ??= await loadRecorder();
    writeAtomically(file, gzipSync(JSON.stringify(await recorder.recordGame(number, deckOptions))));
  }
  return JSON.parse(gunzipSync(fs.readFileSync(file)).toString());
}
