// Drives the engine under test through one recording.
import { compareDecision, differences } from "./compare.mjs";

/**
 * Where a game stopped agreeing: with the differences `found`, or with the engine's `error`.
 * @typedef {{ step: number, found?: import("./compare.mjs").Difference[], error?: string }} Divergence
 */

/**
 * @param {{ packs: string[], gameVersion?: string }} content
 * @returns {Promise<Divergence | null>} null if the game is identical
 */
export async function replay(client, { seed, setup, steps }, content) {
  let step = 0;
  let game;
  try {
    let reply = await client.call("game.new", { ruleset: "duel", ...content, seed, setup });
    game = reply?.game;
    for (const { state, decision, outcome, answer } of steps) {
      if (!Array.isArray(reply?.pending)) throw new Error("the reply has no `pending` list");
      const { found, positions } = compareDecision(decision, reply.pending[0] ?? null);
      found.unshift(...differences(state, await client.call("game.state", { game }), "state"));
      found.push(...differences(outcome, reply.outcome ?? null, "outcome"));
      if (found.length > 0) return { step, found };
      if (!answer) break;
      step++;
      const pick = answer.pick.map((index) => positions[index]);
      reply = await client.call("game.answer", { game, seat: decision.seat, answer: { ...answer, pick } });
    }
    const finished = game;
    game = undefined;
    await client.call("game.close", { game: finished });
    return null;
  } catch (error) {
    return { step, error: error.message };
  } finally {
    if (game !== undefined) await client.call("game.close", { game }).catch(() => {});
  }
}
