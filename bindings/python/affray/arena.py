"""Real-time combat, driven by NumPy arrays.

A fighter is a `uint64` handle. Most methods take an array of them, and other arguments that NumPy can broadcast to one
value, or one `(x, z)`, for each. If any row is refused, nothing changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from .errors import ArenaError, UsageError

if TYPE_CHECKING:
    from typing_extensions import Self

_VECTORS = ("position", "velocity", "facing")
_NUMBERS = ("health", "max_health", "poise", "max_poise", "radius", "team", "navigating")
STATE = np.dtype([(name, np.float64, 2) for name in _VECTORS] + [(name, np.float64) for name in _NUMBERS])
"""A fighter as it stands. Without a team, `team` is -1."""

HIT = np.dtype([(name, np.float64) for name in ("health", "poise", "reaction")])
"""What a hit took, and the position of its reaction in `REACTIONS`."""

REACTIONS = ("none", "flinch", "stagger", "knockdown", "death")


def _handles(name: str, value: ArrayLike) -> NDArray[np.uint64]:
    handles = np.atleast_1d(value)
    if handles.ndim != 1 or (handles.size and handles.dtype.kind not in "iu"):
        raise UsageError(f"`{name}` must be a list of handles, but is {handles.dtype} of shape {handles.shape}")
    return handles.astype(np.uint64, copy=False)


def _table(count: int, **columns: tuple[ArrayLike, int]) -> NDArray[np.float64]:
    """Arguments side by side, each with its width."""
    table, at = np.empty((count, sum(width for _, width in columns.values()))), 0
    for name, (value, width) in columns.items():
        numbers, one = np.asarray(value, np.float64), (width,) if width > 1 else ()
        if numbers.shape not in (one, (count, *one)):
            raise UsageError(f"`{name}` has the shape {numbers.shape}, but must have {(count, *one)} or {one}")
        table[:, at : at + width] = numbers.reshape(-1, width)
        at += width
    return table


class Arena:
    """Fighters, their abilities and their statuses. Without an engine, it has the standard abilities and no content."""

    def __init__(self, engine: _native.Engine | None = None, *, seed: int = 0) -> None:
        self._arena: _native.Arena | None = _native.Arena(engine, seed)

    def add(
        self,
        positions: ArrayLike,
        *,
        health: ArrayLike = 100,
        poise: ArrayLike = 50,
        speed: ArrayLike = 5,
        acceleration: ArrayLike = 18,
        radius: ArrayLike = 0.5,
        team: int | None = None,
        kind: int | None = None,
    ) -> NDArray[np.uint64]:
        """Adds a fighter at each position. A `kind` that content defines brings its own figures, abilities and statuses."""
        figures = {"health": health, "poise": poise, "speed": speed, "acceleration": acceleration, "radius": radius}
        count = len(np.atleast_2d(positions))
        specs = _table(count, positions=(positions, 2), **{name: (value, 1) for name, value in figures.items()})
        return self._open().add(specs, team, kind)

    def remove(self, fighters: ArrayLike) -> None:
        """Removes fighters. Their handles are stale from then on."""
        self._open().remove(_handles("fighters", fighters))

    @property
    def fighters(self) -> NDArray[np.uint64]:
        """Every fighter, in the order of their subjects."""
        return self._open().fighters()

    def subject(self, fighter: int | np.uint64) -> str:
        """The name that `call` knows a fighter by. One that `add` made is also its own owner, under that name."""
        return self._open().subject(fighter)

    def states(self, fighters: ArrayLike | None = None) -> NDArray[np.void]:
        """A copy of these fighters' states, or of all, as an array of `STATE`."""
        return self._open().states(self.fighters if fighters is None else _handles("fighters", fighters)).view(STATE)

    def set_intents(self, fighters: ArrayLike, directions: ArrayLike, fractions: ArrayLike = 1) -> None:
        """Sends fighters in directions, at fractions of their top speeds, until they are told otherwise."""
        ids = _handles("fighters", fighters)
        self._open().set_intents(ids, _table(len(ids), directions=(directions, 2), fractions=(fractions, 1)))

    def navigate(self, fighters: ArrayLike, goals: ArrayLike, radius: ArrayLike = 0.25) -> None:
        """Gives fighters goals. They head straight there, or follow the cheapest routes of the map if there is one."""
        ids = _handles("fighters", fighters)
        self._open().navigate(ids, _table(len(ids), goals=(goals, 2), radius=(radius, 1)))

    def set_poses(
        self, fighters: ArrayLike, positions: ArrayLike, velocities: ArrayLike = (0, 0), facings: ArrayLike = (0, 0)
    ) -> None:
        """Puts fighters where your own physics has them. One whose facing is zero faces as before."""
        ids = _handles("fighters", fighters)
        poses = _table(len(ids), positions=(positions, 2), velocities=(velocities, 2), facings=(facings, 2))
        self._open().set_poses(ids, poses)

    def set_map(
        self, costs: ArrayLike, *, origin: tuple[float, float] = (0, 0), cell_size: float = 1, diagonals: bool = False
    ) -> None:
        """Has fighters navigate a grid. `costs[z, x]` is what it costs to enter a cell, or 0 for a wall."""
        cells = np.asarray(costs, np.float64)
        if cells.ndim != 2:
            raise UsageError(f"`costs` has the shape {cells.shape}, but must have two axes")
        self._open().set_map(cells, origin, cell_size, diagonals)

    def set_cell(self, x: int, z: int, cost: float) -> None:
        """Changes one cell of the map."""
        self._open().set_cell(x, z, cost)

    def damage(
        self,
        targets: ArrayLike,
        health: ArrayLike,
        poise: ArrayLike = 0,
        *,
        sources: ArrayLike | None = None,
        damage_type: str = "Damage.Physical",
    ) -> NDArray[np.void]:
        """Deals hits in order, and gives an array of `HIT`. If content fails on one, those before it stand."""
        ids = _handles("targets", targets)
        strikers = None if sources is None else _handles("sources", sources)
        if strikers is not None:
            if len(strikers) not in (1, len(ids)):
                raise UsageError(f"`sources` has {len(strikers)} for {len(ids)} targets")
            strikers = np.broadcast_to(strikers, ids.shape)
        amounts = _table(len(ids), health=(health, 1), poise=(poise, 1))
        return self._open().damage(ids, strikers, amounts, damage_type).view(HIT)

    def activate(self, grants: ArrayLike, tick: int) -> NDArray[np.uint64]:
        """Activates each grant that is ready, and gives the activations' ids, with 0 for one that is not."""
        return self._open().activate(_handles("grants", grants), tick)

    def advance(self, tick: int, seconds: float) -> NDArray[np.uint64]:
        """Moves every fighter and projectile, and gives those who have reached their goals."""
        return self._open().advance(tick, seconds)

    def advance_abilities(self, tick: int, seconds: float) -> int:
        """Moves abilities, cooldowns and statuses on, and says how many abilities still run."""
        return self._open().advance_abilities(tick, seconds)

    def call(self, method: str, *arguments: Any, on: dict[str, Any] | None = None) -> Any:
        """Makes any of the calls that scripts make, on the runtime or `on` an object that one has given.

        It gives the Result's value, and raises a refusal.
        """
        result = self._open().call(None if on is None else on["object"], method, arguments)
        if not isinstance(result, dict):
            return result
        if result["ok"]:
            return result.get("value")
        (refusal,) = result["diagnostics"]
        raise ArenaError(refusal["message"], refusal["code"], refusal["path"])

    def release(self, made: dict[str, Any]) -> None:
        """Frees an object that `call` has given, such as a snapshot."""
        self._open().release(made["object"])

    @property
    def checksum(self) -> str:
        """A digest of the state that is the same on every platform."""
        return str(self.call("checksum"))

    def fork(self) -> Arena:
        """An independent copy, in which the same handles hold."""
        fork = object.__new__(type(self))
        fork._arena = self._open().fork()
        return fork

    def close(self) -> None:
        """Frees it."""
        self._arena = None

    def _open(self) -> _native.Arena:
        if self._arena is None:
            raise UsageError("the arena is closed")
        return self._arena

    def __copy__(self) -> Arena:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Arena:
        return self.fork()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
