"""What the cache needs to know about a value: its identity, its owner and its size."""

import dataclasses
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Key:
    identity: object
    shared: bool  # made of samples and settings alone, so every visitor may use its result


def key_of(value: Any) -> Key:
    """Identify a value by all of its content. Streamlit's own hash samples large arrays.

    Files and collections carry a `digest`, taken once, and say whether they are `shared`.
    Raw bytes and arrays may come from an upload, so they are always private.
    """
    if value is None or isinstance(value, str | int | float | np.generic | PurePath | range):
        return Key(value, shared=True)
    if hasattr(value, "digest"):
        return Key((type(value), value.digest), getattr(value, "shared", False))
    if isinstance(value, bytes):
        return Key(hashlib.sha256(value).digest(), shared=False)
    if isinstance(value, np.ndarray):
        digest = hashlib.sha256(value.tobytes()).digest()
        return Key((value.shape, value.dtype, digest), shared=False)
    if hasattr(value, "__qualname__") and "<" not in value.__qualname__:  # a named function
        owner = key_of(getattr(value, "__self__", None))
        return Key((value.__module__, value.__qualname__, owner.identity), owner.shared)
    parts = _parts(value)
    if parts is None:
        raise TypeError(f"A cached function cannot take a {type(value).__name__}.")
    keys = [key_of(part) for part in parts]
    return Key((type(value), *(key.identity for key in keys)), all(key.shared for key in keys))


def size_of(value: Any) -> int:
    """Roughly the bytes that a result holds."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, bytes | str):
        return len(value)
    return 64 + sum(map(size_of, _parts(value) or ()))


def _parts(value: Any) -> Iterable[Any] | None:
    if isinstance(value, tuple | list | frozenset):
        return value
    if isinstance(value, Mapping):
        return value.items()
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return None
