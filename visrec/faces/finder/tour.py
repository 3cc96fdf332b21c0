"""A few of the classic search's windows, worked out in full, to watch the search at work."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from visrec.data.arrays import Image, as_gray
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.classic import ErrorMap, Window, at_scale, best_boxes, examine

BEST = 3  # windows of each scale that a tour must not pass by


class Visit(NamedTuple):
    """One window: which of the maps it is from, and where it lies in the photo at that scale."""

    level: int
    top: int
    left: int
    window: Window


def tour(
    photo: Image, eigenfaces: Eigenfaces, maps: Sequence[ErrorMap], count: int
) -> Iterator[Visit]:
    """About `count` windows in reading order, scale by scale: an even grid, and the best."""
    height, width = eigenfaces.shape
    stride = max(np.sqrt(sum(level.errors.size for level in maps) / count), 1)
    for number, level in enumerate(maps):
        rows, columns = (
            np.linspace(0, side - 1, min(round(side / stride) + 1, count // 4)).astype(int)
            for side in level.errors.shape
        )
        places = {*product(rows, columns), *_best_places(level)}
        resized = at_scale(as_gray(photo), level.scale)
        for top, left in sorted(places, key=lambda at: (abs(rows - at[0]).argmin(), at[1])):
            window = examine(resized[top : top + height, left : left + width], eigenfaces)
            yield Visit(number, int(top), int(left), window)


def _best_places(level: ErrorMap) -> Iterator[tuple[int, int]]:
    for box in best_boxes([level], BEST):
        row, column = np.argwhere(level.errors == -box.score)[0]
        yield row, column
