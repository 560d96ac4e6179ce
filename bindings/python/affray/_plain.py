"""Arguments on their way to Rust. As JSON, one that holds itself is an error, where walking it would never end."""

import json
import os
from collections.abc import Mapping
from typing import Any


def _simpler(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is not plain data")


encode = json.JSONEncoder(allow_nan=False, default=_simpler).encode
