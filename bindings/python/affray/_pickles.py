"""What pickles call. Stored ones name these functions, so the names and parameters must stay."""

from functools import lru_cache

from ._native import Battle, Engine


@lru_cache(maxsize=8)
def engine(bundle: str) -> Engine:
    """A worker that is sent many battles compiles their content once."""
    return Engine._open(bundle)


def battle(engine: Engine, frozen: str) -> Battle:
    return engine._thaw(frozen)
