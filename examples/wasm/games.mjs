// A duel and an arena fight, played call by call.

/** @typedef {import("./affray.mjs").Call} Call */

/**
 * Plays a duel of the starter pack, in which each seat takes its options in rotation.
 * @param {Call} call
 * @returns {{winner: number | null, decisions: number, hash: string}}
 */
export function playDuel(call) {
  const players = [
    { characters: [900100, 900200, 900300], cards: [] },
    { characters: [900400, 900500, 900600], cards: [] },
  ];
  const started = call("game.new", { seed: 7, setup: { players, shuffle: false } });
  const { game } = started;
  let [standing, decisions] = [started, 0];
  for (; !standing.outcome; decisions++) {
    const { seat, min, options } = standing.pending[0];
    const pick = min > 0 ? [decisions % options.length] : [];
    standing = call("game.answer", { game, seat, answer: { pick } });
  }
  const { hash } = call("game.hash", { game });
  call("game.close", { game });
  return { winner: standing.outcome.winner, decisions, hash };
}

/**
 * Walks a hero round a wall to a slime, and strikes until that is dead.
 * @param {Call} call
 * @returns {{frames: number, hits: number, checksum: string}}
 */
export function playArena(call) {
  const { game } = call("game.new", { ruleset: "arena" });
  /** @type {(method: string, args: unknown[], object?: number) => any} */
  const must = (method, args, object) => {
    const result = call("game.call", { game, object, method, args });
    if (!result.ok) throw new Error(result.status.summary);
    return result.value;
  };
  const [hero, slime] = ["0a000000-0000-4000-8000-00000000000a", "5b000000-0000-4000-8000-00000000000b"];
  must("registerFighter", [hero, "player", 0.5, 0.5, 100, 50, 5, 18]);
  must("registerFighter", [slime, "monsters", 7.5, 0.5, 20, 10, 2, 18]);
  const grid = must("newPathfinder", [8, 8]);
  for (let y = 0; y < 5; y++) must("setBlocked", [4, y, true], grid.object);
  must("setNavigationProvider", [must("newPathfinderNavigation", [grid, 0, 0, 1])]);
  must("navigateTo", [hero, 6.5, 0.5, 0.1]);

  let [frames, hits] = [1, 1];
  while (must("advance", [frames, 1 / 60]).arrivals.length === 0) frames++;
  while (must("applyDamage", [hero, slime, "Damage.Slash", 3.3, 1, 0, 0, 0]).reaction !== "death") hits++;
  const checksum = must("checksum", []);
  call("game.close", { game });
  return { frames, hits, checksum };
}
