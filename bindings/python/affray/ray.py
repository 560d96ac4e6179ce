"""Batches of games across a Ray cluster. It needs the extra `affray[ray]`, here and on the workers."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

try:
    import ray
    from tqdm.auto import tqdm
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install it with `pip install 'affray[ray]'`", name=error.name) from None

from ._native import Simulation
from ._options import PlanOptions, split
from .errors import UsageError

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A share is long enough to hide the cost of a task, and short enough that little is lost with a worker.
_SHARE_SECONDS = 1.0


@lru_cache(maxsize=2)
def _open(parcel: str) -> Simulation:
    return Simulation.open(parcel)


def _play_share(parcel: str, first: int, end: int) -> tuple[bytes, float]:
    simulation = _open(parcel)
    started = time.perf_counter()
    return simulation.play_share(first, end), time.perf_counter() - started


@contextmanager
def local_cluster(cpus: int | None = None) -> Iterator[None]:
    """Runs a Ray on this machine alone: on loopback, with no dashboard and no usage statistics.

    `simulate` starts one by itself. Wrap several calls in this to pay for starting it once.
    """
    # Ray's one switch for loopback, on Linux too. This process has read it already, and those that it starts have not.
    with patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False):
        inherited = patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
        # With no dashboard, this server only keeps statistics. Even with those off, it calls clouds' metadata services.
        no_server = patch("ray._private.node.Node.start_api_server", lambda node, **_: setattr(node, "_webui_url", ""))
        with inherited, no_server:
            ray.init(address="local", num_cpus=cpus, include_dashboard=False)
        try:
            yield
        finally:
            ray.shutdown()


def _cluster(address: str | None) -> AbstractContextManager[object]:
    if not ray.is_initialized():
        return local_cluster() if address is None else ray.init(address=address)
    if address is not None:
        raise UsageError("Ray is connected already; leave out `address`, or call ray.shutdown() first")
    return nullcontext()


def simulate(
    *, address: str | None = None, progress: bool | None = None, retries: int = 10, **options: Unpack[PlanOptions]
) -> dict[str, Any]:
    """`affray.simulate` across a cluster, with the same result.

    It uses the Ray that this process is connected to, or else the one at `address`, or else a `local_cluster`.
    The packs, decks and setups travel with the work. A share of the games whose worker is lost
    is played again, up to `retries` times. `threads` is how many CPUs each task takes: 1, unless it is given. A progress
    bar is shown if `progress` is true, or by default at a terminal or in a notebook.
    """
    engine, plan = split(options)
    threads = plan.setdefault("threads", 1)
    simulation = Simulation(engine, plan)
    parcel = simulation.parcel()
    hidden = None if progress is None else not progress
    with _cluster(address), tqdm(total=simulation.games, unit="game", unit_scale=True, disable=hidden) as bar:
        started = time.perf_counter()
        task = ray.remote(num_cpus=threads, max_retries=retries)(_play_share)
        for games, share in _shares(task, ray.put(parcel), simulation.games, threads):
            simulation.add_share(share)
            bar.update(games)
        return simulation.report(time.perf_counter() - started)


def _shares(task: Any, parcel: ray.ObjectRef[str], games: int, threads: int) -> Iterator[tuple[int, bytes]]:
    """Keeps every worker busy, and yields each share's size and results as it ends."""
    running: dict[ray.ObjectRef[tuple[bytes, float]], int] = {}
    first, size, workers, counted = 0, threads, 1, float("-inf")
    try:
        while first < games or running:
            if time.monotonic() - counted > _SHARE_SECONDS:
                workers, counted = _workers(threads), time.monotonic()
            # The tasks that wait also tell an autoscaler to add machines.
            while first < games and len(running) < 2 * workers:
                # The last shares are small, so that the workers end together.
                count = min(size, max(threads, (games - first) // (2 * workers)), games - first)
                running[task.remote(parcel, first, first + count)] = count
                first += count
            (done,), _ = ray.wait(list(running))
            count = running.pop(done)
            share, seconds = ray.get(done)
            size = max(threads, min(8 * count, int(count * _SHARE_SECONDS / max(seconds, 1e-6))))
            yield count, share
    finally:
        for unwanted in running:
            ray.cancel(unwanted, force=True)


def _workers(threads: int) -> int:
    resources: dict[str, float] = ray.cluster_resources()
    return max(1, int(resources.get("CPU", 0)) // threads)
