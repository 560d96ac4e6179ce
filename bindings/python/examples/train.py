"""Trains a masked policy against the random bot, with REINFORCE and nothing but NumPy.

An action's score is the sum of two weights: one for its sort, such as "use a skill", and one for the card or skill.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import affray
from affray.batch import Step

SORTS = 16
Floats = NDArray[np.float64]


def act(
    weights: Floats, games: affray.BatchEnv, step: Step, rng: np.random.Generator
) -> tuple[NDArray[np.intp], Floats]:
    """Draws a legal action in each game, and gives the gradients of their log-probabilities too."""
    game, action = np.nonzero(step.masks)
    rows = games.layout.parts["actions"].of(step.observations)[game, action]
    features = np.stack([rows[:, 0], SORTS + rows[:, 1]])
    scores = weights[features].sum(axis=0)
    noisy = np.full(step.masks.shape, -np.inf)
    noisy[game, action] = scores + rng.gumbel(size=len(scores))
    drawn = noisy.argmax(axis=1)

    odds = np.exp(scores)
    surprise = (action == drawn[game]) - odds / np.bincount(game, odds)[game]
    cells = game * len(weights) + features
    gradients = np.bincount(cells.ravel(), np.tile(surprise, 2), games.size * len(weights))
    return drawn, gradients.reshape(games.size, -1).astype(np.float64, copy=False)


def play(weights: Floats, games: affray.BatchEnv, count: int, rate: float, seed: int) -> float:
    """Plays `count` games in each place of the batch, learning at a `rate`, and gives the share that were won."""
    rng, step = np.random.default_rng(seed), games.reset(seed)
    seat, traces, left = step.seats[0], np.zeros((games.size, len(weights))), np.full(games.size, count)
    wins, usual = 0, 0.0
    while left.max() > 0:
        actions, gradients = act(weights, games, step, rng)
        traces += gradients
        step = games.step(actions)
        ended = step.terminated | step.truncated
        rewards = step.rewards[ended, seat]
        weights += rate * (rewards - usual) @ traces[ended]
        usual += 0.002 * float((rewards - usual).sum())
        wins += int((rewards[left[ended] > 0] > 0).sum())
        traces[ended] = 0
        left[ended] -= 1
    return wins / (count * games.size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", help="duel packs that have decks [default: the starter pack]")
    parser.add_argument("--rounds", type=int, default=10, help="of 2,048 games each")
    options = parser.parse_args()

    engine = affray.Engine(*options.packs)
    first, second = (affray.BatchEnv(256, engine=engine, bots=bots) for bots in ([None, "random"], ["random", None]))
    weights = np.zeros(SORTS + len(first.layout.names))
    for number in range(options.rounds):
        share = play(weights, (first, second)[number % 2], count=8, rate=0.001, seed=number)
        print(f"round {number + 1}: wins {share:.1%}")
    shares = [play(weights, games, count=4, rate=0, seed=10**6) for games in (first, second)]
    print(f"in 2,048 new games, half in each seat, it wins {np.mean(shares):.1%}")


if __name__ == "__main__":
    main()
