// Times the reference's JavaScript inside this process.
import { referenceResponse } from "../play/canonical.mjs";
import { Match } from "../play/match.mjs";
import { uniformAnswer } from "../play/policy.mjs";
import { Random } from "../play/random.mjs";
import { builtInData, dropPresentation, reference } from "../reference.mjs";

async function play(game) {
  const random = new Random(game.seed, 3);
  const match = await Match.start(builtInData, game);
  let decisions = 0;
  for (; match.requests.length > 0; decisions++) {
    const [request] = match.requests;
    await match.respond(request, referenceResponse(match.state, request, uniformAnswer(random, match.state, request)));
  }
  return { decisions, failed: match.error !== null };
}

export async function timeInNode(warmUp, games) {
  dropPresentation();
  reference.immer.setAutoFreeze(false);
  for (const game of warmUp) await play(game);
  const totals = { games: games.length, decisions: 0, failed: 0 };
  const before = process.cpuUsage();
  for (const game of games) {
    const { decisions, failed } = await play(game);
    totals.decisions += decisions;
    totals.failed += Number(failed);
  }
  const { user, system } = process.cpuUsage(before);
  return { ...totals, cpuSeconds: (user + system) / 1e6 };
}
