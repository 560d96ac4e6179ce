"""The keyword arguments that say which games are played, which batches and environments share."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from ._native import Engine
from .errors import UsageError

Path = str | os.PathLike[str]
Ruleset = Literal["duel", "table", "arena"]


class Lineup(TypedDict, total=False):
    """Content, and who sits down. Each is the option of `affray sim` that has the same name."""

    engine: Engine | None
    """Content that has been loaded, in place of `packs`, `ruleset` and `game_version`."""
    packs: Path | Sequence[Path] | None
    ruleset: Ruleset | None
    game_version: str | None
    decks: Path | Sequence[Path] | None
    seats: int | None
    generals: str | Sequence[str] | None
    setups: Path | Sequence[Mapping[str, Any]] | None


class PlanOptions(Lineup, total=False):
    """A batch of games."""

    games: int | None
    seed: int | None
    bots: str | Sequence[str] | None
    iterations: int | None
    think_ms: int | None
    full_rollouts: bool
    list_options: bool
    details: bool
    threads: int | None


class EnvOptions(Lineup, total=False):
    """The games of an environment."""

    bots: Sequence[str | None] | None
    """Who plays the seats, in turn: a bot, or with `None` the learner, who otherwise plays all."""
    max_steps: int
    """A game is truncated after this many of the learner's actions."""


def _several(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike) else list(value)


def split(options: Mapping[str, Any]) -> tuple[Engine, dict[str, Any]]:
    """The engine that the options name, and the rest of them."""
    rest = {name: value for name, value in options.items() if value is not None}
    content = {name: rest.pop(name) for name in ("packs", "ruleset", "game_version") if name in rest}
    engine = rest.pop("engine", None)
    if engine is None:
        engine = Engine(*_several(content.pop("packs", ())), **content)
    elif content:
        raise UsageError(f"`engine` cannot be used with `{next(iter(content))}`")
    rest.update({name: _several(rest[name]) for name in ("decks", "generals") if name in rest})
    if isinstance(rest.get("bots"), str):
        rest["bots"] = rest["bots"].split(",")
    return engine, rest
