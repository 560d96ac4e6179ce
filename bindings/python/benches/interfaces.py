"""Times each way in from Python, beside the command.

python bindings/python/benches/interfaces.py [--pack PACK --setups FILE] [--ruleset table] [--ray SECONDS]
"""

import argparse
import json
import os
import pickle
import random
import subprocess
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import affray

SECONDS = 3


def report(what: str, figure: float, unit: str) -> None:
    print(f"{what:<58}{figure:>14,.{0 if figure > 99 else 2}f} {unit}", flush=True)


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def repeat(work: Callable[[], object]) -> float:
    """The CPU microseconds that a call takes."""
    started, calls = time.process_time(), 0
    while time.process_time() - started < SECONDS / 6:
        for _ in range(20):
            work()
        calls += 20
    return 1e6 * (time.process_time() - started) / calls


def step_in_a_loop(engine: affray.Engine, setups: list[Any], reads: str | None) -> float:
    """Picks as the random bot does, in Python. At a table it counts picks, of which an answer may take several."""
    chance, started, decisions, seed = random.Random(1).random, time.process_time(), 0, 0
    while time.process_time() - started < SECONDS:
        seed += 1
        battle = engine.start(setups[seed % len(setups)], seed=seed)
        while (seat := battle.seat) is not None:
            if reads == "pending":
                _ = battle.pending
            elif reads == "view":
                battle.view(seat)
            count = battle.option_count
            if battle.min_picks == 1:
                battle.step(int(chance() * count))
            else:
                battle.step([index for index in range(count) if chance() < 0.5])
            decisions += 1
    return decisions / (time.process_time() - started)


def step_pettingzoo(lineup: dict[str, Any]) -> float:
    env, chance, started, steps = affray.env(**lineup), random.Random(1).random, time.process_time(), 0
    while time.process_time() - started < SECONDS:
        env.reset(seed=steps)
        for agent in env.agent_iter():
            (legal,) = env.observe(agent)["action_mask"].nonzero()
            env.step(legal[int(chance() * len(legal))] if len(legal) else None)
            steps += 1
    return steps / (time.process_time() - started)


def step_batch(lineup: dict[str, Any], size: int, threads: int) -> tuple[float, float]:
    """Whole answers and actions a second: of CPU time on one thread, or else of the clock. Choosing is not timed."""
    games, rng = affray.BatchEnv(size, threads=threads, **lineup), np.random.default_rng(1)
    clock, step, spent, steps = time.process_time if threads == 1 else time.perf_counter, games.reset(), 0.0, 0
    while spent < SECONDS or steps < 300 * size:
        actions = (rng.random(step.masks.shape, np.float32) + step.masks).argmax(axis=1)
        started = clock()
        step = games.step(actions)
        spent, steps = spent + clock() - started, steps + size
    return games.decisions / spent, steps / spent


def run_command(command: str, lineup: dict[str, Any], games: int, threads: int) -> dict[str, Any]:
    words = [command, "sim", "--json", f"--games={games}", f"--threads={threads}"]
    words += [f"--{name.replace('packs', 'pack')}={value}" for name, value in lineup.items() if value is not None]
    result: dict[str, Any] = json.loads(subprocess.run(words, check=True, capture_output=True).stdout)
    return result


def race(command: str, lineup: dict[str, Any], ray_seconds: float) -> None:
    games, spent = int(SECONDS * 500 / run_command(command, lineup, 500, 1)["seconds"]), np.zeros(2)
    for _ in range(5):
        times = [cpu_seconds()]
        checksum = run_command(command, lineup, games, 1)["checksum"]
        times.append(cpu_seconds())
        assert affray.simulate(games=games, threads=1, **lineup)["checksum"] == checksum
        spent += np.diff([*times, cpu_seconds()])
    report("simulate: CPU time against the command's", spent[1] / spent[0], "times")
    if ray_seconds:
        cores = os.cpu_count() or 1
        games, started = int(games * cores * ray_seconds / SECONDS), time.perf_counter()
        checksum = run_command(command, lineup, games, cores)["checksum"]
        alone, started = time.perf_counter() - started, time.perf_counter()
        result = affray.ray.simulate(games=games, **lineup)
        assert result["checksum"] == checksum
        report(f"the command: {games:,} games on {cores} cores", alone, "s")
        report("Ray: against that", result["seconds"] / alone, "times")
        report("Ray: the same, with starting and stopping it", (time.perf_counter() - started) / alone, "times")


def drive_arena(count: int) -> None:
    arena, rng = affray.Arena(), np.random.default_rng(1)
    fighters, directions = arena.add(100 * rng.random((count, 2)), health=1e12), rng.normal(size=(count, 2))
    calls: dict[str, Callable[[], object]] = {
        "set_intents": lambda: arena.set_intents(fighters, directions),
        "advance": lambda: arena.advance(0, 1 / 60),
        "states": lambda: arena.states(fighters),
        "damage": lambda: arena.damage(fighters, 1),
    }
    for name, call in calls.items():
        report(f"arena of {count:,}: {name}", 1000 * repeat(call) / count, "ns a fighter")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--pack", dest="packs")
    parser.add_argument("--setups")
    parser.add_argument("--ruleset")
    parser.add_argument("--command", default="affray", help="the command to race against")
    parser.add_argument("--ray", type=float, default=0, help="race Ray too, on a batch of about so many seconds")
    options = parser.parse_args()
    lineup = {name: getattr(options, name) for name in ("packs", "setups", "ruleset")}
    engine = affray.Engine(*filter(None, [options.packs]), ruleset=options.ruleset)
    setups = [engine.setup()] if options.setups is None else read_setups(options.setups)

    for reads in (None, "pending", "view"):
        rate = step_in_a_loop(engine, setups, reads)
        report(f"a Python loop that reads {reads or 'only the counts'}", rate, "decisions a CPU-second")
    report("PettingZoo", step_pettingzoo(lineup), "actions a CPU-second")
    for size, threads in ((256, 1), (1024, 1), (4096, 1), (4096, os.cpu_count() or 1)):
        decisions, actions = step_batch(lineup, size, threads)
        report(f"a batch of {size:,} on {threads} threads", decisions, f"decisions a second, in {actions:,.0f} actions")
    battle = engine.start(setups[0])
    for seed in range(40):
        battle.step(battle.suggest(seed=seed))
    report("a fork", repeat(battle.fork), "µs")
    report("a resample", repeat(lambda: battle.resample(0, 1)), "µs")
    report("a pickle, there and back", repeat(lambda: pickle.loads(pickle.dumps(battle))), "µs")
    for count in (100, 10_000):
        drive_arena(count)
    race(options.command, lineup, options.ray)


def read_setups(path: str) -> list[Any]:
    with open(path, encoding="utf-8") as file:
        return [entry["setup"] for entry in json.load(file)]


if __name__ == "__main__":
    main()
