"""Trees of dicts, lists, arrays and plain values, as readable JSON and as a checksum."""

import hashlib
import json
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from visrec.errors import InputError

# Nine and seventeen digits bring back exactly the same float32 and float64.
_NUMBER_FORMATS = {
    "float32": "%.9g",
    "float64": "%.17g",
    "uint8": "%d",
    "int32": "%d",
    "int64": "%d",
}


def from_array(array: np.ndarray) -> dict[str, Any]:
    """An array as its "dtype", "shape" and "rows"."""
    if array.dtype.name not in _NUMBER_FORMATS or not np.isfinite(array).all():
        raise InputError("An array holds something other than finite numbers.")
    rows = array.reshape(math.prod(array.shape[:-1]), array.shape[-1])
    return {"dtype": array.dtype.name, "shape": list(array.shape), "rows": rows}


def to_array(tree: dict[str, Any]) -> np.ndarray:
    """The array that `from_array` wrote."""
    if tree["dtype"] not in _NUMBER_FORMATS:
        raise InputError("an array does not hold numbers")
    rows = np.array(tree["rows"], dtype=tree["dtype"])
    if rows.size != math.prod(tree["shape"]):
        raise InputError("an array does not have the numbers its shape calls for")
    return rows.reshape(tree["shape"])


def to_json(tree: Any, indent: str = "") -> str:
    """JSON with a line for each field and for each row of an array."""
    inner = indent + "  "
    if isinstance(tree, dict):
        lines = [f'{inner}"{key}": {to_json(value, inner)}' for key, value in tree.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(tree, np.ndarray):
        pattern = inner + "[" + ",".join([_NUMBER_FORMATS[tree.dtype.name]] * tree.shape[1]) + "]"
        return "[\n" + ",\n".join(pattern % tuple(row.tolist()) for row in tree) + f"\n{indent}]"
    if isinstance(tree, list):
        return "[" + ", ".join(to_json(item, inner) for item in tree) + "]"
    # A file name that is not valid Unicode keeps its stray bytes as JSON escapes.
    return json.dumps(tree, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()


def checksum(tree: Any) -> str:
    """A digest of the values, which line ends and indentation do not change."""
    digest = hashlib.sha256()
    for piece in _pieces(tree):
        digest.update(piece)
    return digest.hexdigest()


def _pieces(tree: Any) -> Iterator[bytes]:
    if isinstance(tree, dict | list):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from _pieces(item)
    elif isinstance(tree, np.ndarray):
        yield (tree + 0).astype(tree.dtype.newbyteorder("<")).tobytes()  # -0.0 + 0 is 0.0
    else:
        yield json.dumps(tree).encode() + b","
