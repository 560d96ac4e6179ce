import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from .batch import Step
from .errors import Diagnostic

__all__ = [
    "ACTIONS",
    "VERSION",
    "Arena",
    "Batch",
    "Battle",
    "Engine",
    "Environment",
    "Episode",
    "Simulation",
    "run_command",
]

_Path: TypeAlias = str | os.PathLike[str]
_Ruleset: TypeAlias = Literal["duel", "table", "arena"]
_Pick: TypeAlias = SupportsIndex | Iterable[SupportsIndex]
_Ids: TypeAlias = NDArray[np.uint64]
_Table: TypeAlias = NDArray[np.float64]

ACTIONS: int
VERSION: str

def run_command(words: Sequence[str]) -> int: ...

@final
class Engine:
    """Packs, compiled; with none, a starter pack. It never changes, threads share it, and its pickle holds its files."""

    def __new__(cls, *packs: _Path, ruleset: _Ruleset | None = None, game_version: str | None = None) -> Self: ...
    @property
    def ruleset(self) -> _Ruleset:
        """The one that was asked for, or else that the packs imply, or else `duel`."""
    @property
    def warnings(self) -> list[Diagnostic]:
        """The problems that did not stop the content from compiling."""
    @property
    def decks(self) -> list[str]:
        """The names of the packs' decks or teams."""
    def definitions(self) -> list[dict[str, Any]]:
        """The `kind`, `id`, `key`, `name` and `text` of every definition."""
    def setup(
        self, *, decks: Sequence[_Path] = ..., seats: int | None = None, generals: Sequence[str] = ...
    ) -> dict[str, Any]:
        """The setup of a duel between two decks, by name or file; or of a table at which these generals are dealt."""
    def start(self, setup: Mapping[str, Any] | None = None, *, seed: int = 1) -> Battle:
        """Starts a duel or a table: by default, between the first two decks, or of eight seats."""
    def load(self, path: _Path) -> Battle:
        """Goes on from a save. The content may have changed, as long as the game so far has not."""
    def _thaw(self, frozen: str) -> Battle: ...
    @staticmethod
    def _open(bundle: str) -> Engine: ...

@final
class Battle:
    """A duel or a table in progress. It can be copied and pickled, with its content."""

    @property
    def engine(self) -> Engine:
        """The content in play."""
    @property
    def seats(self) -> int:
        """How many seats there are."""
    @property
    def seat(self) -> int | None:
        """Who is asked, unless the game is over."""
    @property
    def option_count(self) -> int:
        """How many options the question has."""
    @property
    def min_picks(self) -> int:
        """The fewest that an answer picks."""
    @property
    def max_picks(self) -> int:
        """The most."""
    @property
    def pending(self) -> dict[str, Any] | None:
        """The question, with what each option means. It is for the asked seat alone."""
    @property
    def over(self) -> bool:
        """Whether the game has ended."""
    @property
    def winners(self) -> list[int] | None:
        """The seats that have won, once it has. In a draw there are none."""
    @property
    def checksum(self) -> str:
        """A digest of the position that is the same on every platform."""
    def view(self, seat: int) -> dict[str, Any]:
        """What a seat sees."""
    def reveal(self) -> dict[str, Any]:
        """What a referee sees: everything."""
    def hash(self, seat: int | None = None) -> int:
        """In a duel, a key for what a seat, or else a referee, knows."""
    def step(self, pick: _Pick, pay: Sequence[str] | None = None) -> None:
        """Answers with one index into the options, or several, and runs to the next question. `pay` names dice."""
    def step_explained(self, pick: _Pick, pay: Sequence[str] | None = None, *, seat: int | None = None) -> str:
        """The same, and tells what happened and why, as `seat` or else a referee may know it."""
    def preview(
        self, pick: _Pick, pay: Sequence[str] | None = None, *, samples: int | None = None
    ) -> list[dict[str, Any]]:
        """In a duel, what an answer may lead to, as far as the asked seat can tell."""
    def suggest(
        self, bot: Literal["random", "greedy", "search"] = "random", *, seed: int = 1, iterations: int | None = None
    ) -> list[int]:
        """What a bot would pick, from what the asked seat knows. The same seed gives the same picks."""
    def play_out(self, seed: int = 1) -> int:
        """Plays to the end at random, at the speed of a batch, and says how many decisions that took."""
    def fork(self) -> Battle:
        """An independent copy, generator and secrets included."""
    def resample(self, seat: int, seed: int) -> Battle:
        """A battle that `seat` cannot tell from this one, in which all else is drawn from `seed`."""
    def save(self, path: _Path) -> None:
        """Writes a save, which `Engine.load`, `affray replay` and `affray play` open. It replaces only another save."""
    def close(self) -> None:
        """Frees it now, which is otherwise done when nothing refers to it."""
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...
    def __copy__(self) -> Battle: ...
    def __deepcopy__(self, _memo: object, /) -> Battle: ...

@final
class Simulation:
    def __new__(cls, engine: Engine, options: Mapping[str, Any]) -> Self: ...
    @property
    def games(self) -> int: ...
    def run(self, progress: Callable[[int, int], object] | None) -> None: ...
    def parcel(self) -> str: ...
    @staticmethod
    def open(parcel: str) -> Simulation: ...
    def play_share(self, first: int, end: int) -> bytes: ...
    def add_share(self, share: bytes) -> None: ...
    def report(self, seconds: float) -> dict[str, Any]: ...

@final
class Environment:
    def __new__(cls, engine: Engine, options: Mapping[str, Any]) -> Self: ...
    @property
    def seats(self) -> int: ...
    @property
    def learners(self) -> list[int]: ...
    @property
    def observation_size(self) -> int: ...
    @property
    def parts(self) -> list[tuple[str, int, int, list[str]]]: ...
    @property
    def names(self) -> list[str]: ...
    def begin(self, seed: int, game: int) -> Episode: ...
    def batch(self, size: int, seed: int, threads: int | None) -> Batch: ...

@final
class Episode:
    @property
    def seat(self) -> int | None: ...
    @property
    def seats(self) -> int: ...
    @property
    def truncated(self) -> bool: ...
    def reward(self, seat: int) -> float: ...
    def battle(self) -> Battle: ...
    def observe(self, seat: int) -> tuple[NDArray[np.int16], NDArray[np.int8]]: ...
    def step(self, action: SupportsIndex) -> None: ...
    def __deepcopy__(self, _memo: object, /) -> Episode: ...

@final
class Batch:
    @property
    def decisions(self) -> int: ...
    def reset(self, seed: int) -> None: ...
    def step(self, actions: NDArray[np.int64] | None, out: Step) -> dict[str, int]: ...
    def battle(self, index: int) -> Battle: ...

@final
class Arena:
    def __new__(cls, engine: Engine | None, seed: int) -> Self: ...
    def fork(self) -> Arena: ...
    def add(self, specs: _Table, team: int | None, kind: int | None) -> _Ids: ...
    def remove(self, ids: _Ids) -> None: ...
    def fighters(self) -> _Ids: ...
    def subject(self, id: SupportsIndex) -> str: ...
    def states(self, ids: _Ids) -> _Table: ...
    def set_intents(self, ids: _Ids, intents: _Table) -> None: ...
    def navigate(self, ids: _Ids, goals: _Table) -> None: ...
    def set_poses(self, ids: _Ids, poses: _Table) -> None: ...
    def damage(self, targets: _Ids, sources: _Ids | None, amounts: _Table, damage_type: str) -> _Table: ...
    def activate(self, grants: _Ids, tick: int) -> _Ids: ...
    def set_map(self, costs: _Table, origin: tuple[float, float], cell_size: float, diagonals: bool) -> None: ...
    def set_cell(self, x: int, z: int, cost: float) -> None: ...
    def advance(self, tick: int, seconds: float) -> _Ids: ...
    def advance_abilities(self, tick: int, seconds: float) -> int: ...
    def call(self, object: int | None, method: str, arguments: Sequence[Any]) -> Any: ...
    def release(self, object: int) -> None: ...
