"""Why a call failed. It has changed nothing."""

from collections.abc import Sequence
from typing import Literal, TypedDict


class Location(TypedDict):
    """A place in a file. Lines and columns count from 1."""

    path: str
    line: int
    column: int


class Diagnostic(TypedDict):
    """A problem in a file."""

    location: Location
    severity: Literal["error", "warning"]
    message: str
    help: str | None


class AffrayError(Exception):
    """The base of all of Affray's errors."""

    def __str__(self) -> str:
        # The other arguments are details, which are kept there so that they are pickled.
        return str(self.args[0]) if self.args else ""


class UsageError(AffrayError, ValueError):
    """An argument asks for something impossible, such as a masked action or a closed battle."""


class RefusedError(UsageError):
    """The answer is not legal."""


class ContentError(AffrayError):
    """A pack, a deck or a list of setups cannot be read, or has mistakes."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message, diagnostics)
        self.diagnostics = list(diagnostics)


class ContentFault(AffrayError):
    """Content failed while it ran. `definitions` names those that were under way, the innermost first."""

    def __init__(self, message: str, location: Location | None = None, definitions: Sequence[str] = ()) -> None:
        super().__init__(message, location, definitions)
        self.location = location
        self.definitions = list(definitions)


class ResampleError(AffrayError):
    """No resample led to what the seat has seen."""


class SaveError(AffrayError):
    """A save cannot be read or written, or no longer plays as it did."""


class ArenaError(AffrayError):
    """An arena refused a call. `code` is the sort of refusal, and `path` names the argument at fault."""

    def __init__(self, message: str, code: str, path: str) -> None:
        super().__init__(message, code, path)
        self.code = code
        self.path = path

    def __str__(self) -> str:
        return f"{self.code}: {super().__str__()} [{self.path}]"
