"""What the numbers of an observation mean."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._native import Environment


@dataclass(frozen=True)
class Part:
    """One stretch of an observation: a table of `rows` by `columns`."""

    start: int
    rows: int
    columns: tuple[str, ...]

    def of(self, observations: NDArray[np.int16]) -> NDArray[np.int16]:
        """A view of this part of one observation, or of many, with two more axes."""
        numbers = observations[..., self.start : self.start + self.rows * len(self.columns)]
        return numbers.reshape(*observations.shape[:-1], self.rows, len(self.columns))


@dataclass(frozen=True)
class Layout:
    """The parts of an observation, and the definitions that it names."""

    size: int
    parts: dict[str, Part]
    names: tuple[str, ...]
    """What each number in a `name` or `skill` column stands for. The first, 0, is nothing."""

    @staticmethod
    def of(environment: Environment) -> Layout:
        """That of an environment."""
        parts = {name: Part(start, rows, tuple(columns)) for name, start, rows, columns in environment.parts}
        return Layout(environment.observation_size, parts, ("", *environment.names))
