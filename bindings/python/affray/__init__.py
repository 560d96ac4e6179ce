"""A deterministic combat rules engine: load packs, play battles, simulate batches and train agents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._native import VERSION as __version__
from ._native import Battle, Engine
from ._simulate import simulate
from .errors import (
    AffrayError,
    ArenaError,
    ContentError,
    ContentFault,
    RefusedError,
    ResampleError,
    SaveError,
    UsageError,
)

# NumPy and PettingZoo take longer to import than the command takes to run.
if TYPE_CHECKING:
    from . import ray as ray
    from .aec import Env, env
    from .arena import Arena
    from .batch import BatchEnv
else:
    _MODULES = {"Arena": "arena", "BatchEnv": "batch", "Env": "aec", "env": "aec"}

    def __getattr__(name: str) -> Any:
        if name == "ray":
            return import_module(".ray", __name__)
        if name in _MODULES:
            return getattr(import_module(f".{_MODULES[name]}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AffrayError",
    "Arena",
    "ArenaError",
    "BatchEnv",
    "Battle",
    "ContentError",
    "ContentFault",
    "Engine",
    "Env",
    "RefusedError",
    "ResampleError",
    "SaveError",
    "UsageError",
    "__version__",
    "env",
    "simulate",
]
