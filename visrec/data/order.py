"""The order in which files and classes are listed."""

import re
from collections.abc import Iterable


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key that ignores case and puts 2.pgm before 10.pgm."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())
    return padded.split("/"), name


def class_order(labels: Iterable[str]) -> tuple[str, ...]:
    """Each label once, in natural order.

    >>> class_order(["s10", "s2", "s1", "s2"])
    ('s1', 's2', 's10')
    """
    return tuple(sorted(set(labels), key=natural_order))
