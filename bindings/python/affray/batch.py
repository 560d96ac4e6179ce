"""Thousands of duels or tables, stepped in one call."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import ACTIONS, Batch, Battle, Environment
from ._options import EnvOptions, split
from .errors import UsageError
from .layout import Layout

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Step(NamedTuple):
    """Where the games stand, with a row for each. A game that has just ended shows the start of the next."""

    observations: NDArray[np.int16]
    """What the seat that acts sees."""
    masks: NDArray[np.bool_]
    """Which actions it may take."""
    seats: NDArray[np.uint8]
    """Which seat that is."""
    rewards: NDArray[np.float32]
    """By seat, for a game that has just ended: 1 for a win and -1 for a loss. Otherwise 0."""
    terminated: NDArray[np.bool_]
    """Whether a game has just come to its end."""
    truncated: NDArray[np.bool_]
    """Whether one has just been cut short, by `max_steps` or because content failed."""


class BatchEnv:
    """`size` games, each of which starts again as soon as it ends. A seed plays the same on any number of threads."""

    def __init__(self, size: int, *, seed: int = 1, threads: int | None = None, **options: Unpack[EnvOptions]) -> None:
        environment = Environment(*split(options))
        self._batch: Batch | None = environment.batch(size, seed, threads)
        self._seed = seed
        self.size = size
        self.seats = environment.seats
        self.layout = Layout.of(environment)
        self._step = self.new_buffers()

    def new_buffers(self) -> Step:
        """Arrays of the right shapes and types, for `out`."""
        return Step(
            np.zeros((self.size, self.layout.size), np.int16),
            np.zeros((self.size, ACTIONS), np.bool_),
            np.zeros(self.size, np.uint8),
            np.zeros((self.size, self.seats), np.float32),
            np.zeros(self.size, np.bool_),
            np.zeros(self.size, np.bool_),
        )

    def reset(self, seed: int | None = None, *, out: Step | None = None) -> Step:
        """Starts all over, with the games of `seed`, or else of the seed after the last one used."""
        buffers = self._checked(out)
        seed = self._seed if seed is None else seed
        self._open().reset(seed)
        self._seed = (seed + 1) % 2**64
        return self._run(None, buffers)

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Takes one action in each game. If any is masked, no game changes.

        The result is written over that of the last call, or into `out`.
        """
        numbers = np.asarray(actions)
        if numbers.shape != (self.size,) or numbers.dtype.kind not in "iu":
            raise UsageError(f"`actions` must be {self.size} integers, but is {numbers.dtype} of shape {numbers.shape}")
        return self._run(numbers.astype(np.int64, copy=False), self._checked(out))

    def _checked(self, out: Step | None) -> Step:
        if out is None:
            return self._step
        for name, own in self._step._asdict().items():
            given = getattr(out, name)
            if (given.shape, given.dtype) != (own.shape, own.dtype) or not given.flags.carray:
                raise UsageError(f"`out.{name}` must be a writable, contiguous {own.dtype} array of shape {own.shape}")
        return out

    def _run(self, actions: NDArray[np.int64] | None, out: Step) -> Step:
        for message in self._open().step(actions, out):
            warnings.warn(f"a game was cut short, because content failed: {message}", RuntimeWarning, stacklevel=3)
        return out

    @property
    def decisions(self) -> int:
        """How many whole answers the learner has given since the last reset. One may take several actions."""
        return self._open().decisions

    def battle(self, index: int) -> Battle:
        """A fork of one of the games, secrets included."""
        return self._open().battle(index)

    def close(self) -> None:
        """Frees the games and the threads."""
        self._batch = None

    def _open(self) -> Batch:
        if self._batch is None:
            raise UsageError("the environment is closed")
        return self._batch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
