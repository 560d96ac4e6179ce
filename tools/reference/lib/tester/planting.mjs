// Free cards that bring definitions into play which random games seldom reach, or never.
import path from "node:path";
import { cachePath, sha256, writeAtomically } from "../cache.mjs";
import { loadPacks } from "../pool/load.mjs";
import { CORE_MODULE } from "../pool/syntax.mjs";
import { addCards } from "../reference.mjs";

// Among the ids of deck cards, and above all of the pool's.
const FIRST_ID = 339000;

/** The code that brings in each kind of definition. */
export const PLANTERS = {
  status: (id) => `:characterStatus(${id}, $.my.active);`,
  combatStatus: (id) => `:combatStatus(${id});`,
  summon: (id) => `:summon(${id});`,
  card: (id) => `:createHandCard(${id});`,
};

/** Gives the reference a card for each id. Returns the cards' ids, and their pack for the other engine. */
export function plant(ids, index) {
  const cards = ids.map((_, position) => FIRST_ID + position);
  const lines = ids.map((id, position) => `define card { id ${cards[position]}; ${PLANTERS[index[id].kind](id)} }`);
  const text = [`import { $ } from "${CORE_MODULE}";`, ...lines, ""].join("\n");
  const pack = cachePath("planted", sha256(text).slice(0, 12));
  writeAtomically(path.join(pack, "cards.gts"), text);
  addCards(loadPacks([pack]));
  return { cards, pack };
}
