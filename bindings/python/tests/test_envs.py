import copy
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import affray


def any_legal(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=-1)


# PettingZoo only spares its own games these remarks on an observation that has a mask.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.parametrize("bots", [None, [None, "random"]])
def test_pettingzoo_accepts_it(engine, bots):
    api_test(affray.env(engine=engine, bots=bots), num_cycles=1000)
    seed_test(lambda: affray.env(engine=engine, bots=bots))
    render_test(lambda render_mode: affray.env(engine=engine, bots=bots, render_mode=render_mode))


def test_the_winners_are_rewarded(engine):
    env, rng, rewards = affray.env(engine=engine), np.random.default_rng(1), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else any_legal(observation["action_mask"], rng))
    winners = env.battle.winners
    assert winners and rewards == {f"seat_{seat}": 1 if seat in winners else -1 for seat in range(env.battle.seats)}


def test_a_masked_action_changes_nothing(engine):
    env = affray.env(engine=engine)
    env.reset(seed=1)
    before = env.last()[0]
    for action in (before["action_mask"].argmin(), 64, -1, None):
        with pytest.raises(affray.UsageError):
            env.step(action)
    np.testing.assert_equal(env.last()[0], before)


@pytest.mark.parametrize("options", [{"bots": ["random"]}, {"bots": ["random", "random", None]}])
def test_every_game_must_seat_the_learner(options):
    with pytest.raises(affray.UsageError, match="no seat to the learner"):
        affray.env("table", setups=[{"setup": {"seats": seats}} for seats in (2, 3)], **options)


def test_a_copy_is_a_fork_and_a_pickle_a_new_environment():
    env = affray.env("table", seats=3, max_steps=2)
    env.reset(seed=1)
    before, fork, other = env.last()[0], copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    other.reset(seed=1)
    for _ in range(2):
        env.step(env.last()[0]["action_mask"].argmax())
    assert all(env.truncations.values()) and not any(env.terminations.values())
    np.testing.assert_equal([fork.last()[0], other.last()[0]], [before, before])


def test_a_batch_plays_the_games_that_one_environment_does(engine):
    games, env, rng = affray.BatchEnv(3, engine=engine), affray.env(engine=engine), np.random.default_rng(1)
    step = games.reset(seed=4)
    env.reset(seed=4)
    while not step.terminated[0]:
        seen = env.last()[0]
        np.testing.assert_equal([seen["observation"], seen["action_mask"]], [step.observations[0], step.masks[0]])
        assert env.agent_selection == f"seat_{step.seats[0]}"
        actions = any_legal(step.masks, rng)
        env.step(actions[0])
        step = games.step(actions)
    assert list(step.rewards[0]) == list(env.rewards.values())


def test_a_bad_step_changes_no_game_of_a_batch(engine):
    games = affray.BatchEnv(40, engine=engine)
    step = games.reset()
    legal, before = step.masks.argmax(axis=1), [games.battle(index).checksum for index in range(40)]
    masked = np.append(legal[:-1], step.masks[-1].argmin())
    for actions, message in (
        (masked, "in game 39"),
        (legal[1:], "shape"),
        (legal / 1, "float"),
        (-legal - 1, "masked"),
    ):
        with pytest.raises(affray.UsageError, match=message):
            games.step(actions)
    with pytest.raises(affray.UsageError, match=r"out\.masks"):
        games.step(legal, out=step._replace(masks=step.masks.T))
    assert [games.battle(index).checksum for index in range(40)] == before and games.decisions == 0
    games.close()
    with pytest.raises(affray.UsageError, match="closed"):
        games.step(legal)


def test_content_that_fails_truncates_its_game(faulty):
    engine, setup = faulty
    games = affray.BatchEnv(1, engine=engine, setups=[{"setup": setup}])
    step, first_skill = games.reset(), 4
    while not step.masks[0, first_skill]:
        step = games.step(step.masks.argmax(axis=1))
    with pytest.warns(RuntimeWarning, match=r"top\.gts:2"):
        step = games.step([first_skill])
    assert step.truncated[0] and not step.rewards.any() and step.masks.any()


def test_the_manual_lists_every_part_and_column(engine, root):
    manual, layout = (root / "docs/learning.md").read_text(), affray.env(engine=engine).layout
    assert f"{layout.size:,} numbers" in manual
    for name, part in layout.parts.items():
        columns = ", ".join(f"`{column}`" for column in part.columns)
        assert f"| `{name}` | {part.rows} | {columns} |" in manual or name == "earlier"


def test_the_example_learns_to_beat_random(root):
    example = root / "bindings/python/examples/train.py"
    printed = subprocess.check_output([sys.executable, example, "--rounds=2"], text=True)
    assert float(re.search(r"it wins (\S+)%", printed)[1]) > 70
