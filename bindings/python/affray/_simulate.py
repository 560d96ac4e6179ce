"""Batches of games on this machine."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._native import Simulation
from ._options import PlanOptions, split

if TYPE_CHECKING:
    from typing_extensions import Unpack


def simulate(*, progress: Callable[[int, int], object] | None = None, **options: Unpack[PlanOptions]) -> dict[str, Any]:
    """Plays a batch on all cores, and gives the dictionary that `affray sim --json` prints.

    The options are that command's. Other Python threads run meanwhile, and Ctrl-C stops it. `progress` is told, some
    times a second, how many games are done and how many there are.
    """
    simulation = Simulation(*split(options))
    started = time.perf_counter()
    simulation.run(progress)
    return simulation.report(time.perf_counter() - started)
