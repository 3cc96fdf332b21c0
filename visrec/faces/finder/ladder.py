"""From the classic face search to the refined one, with one idea more at each stop.

0  Distance          the textbook: how far each window lies from face space
1  Variant           divide by the variance, so that blank walls lose
2  Quick network     learn from what is not a face too, and search every size
3  Careful network   look again at the few windows that pass
4  Tilted faces      search turned copies, and check doubtful boxes upright: `faces.find`
"""

import json
from typing import NamedTuple

from visrec.data.arguments import as_whole
from visrec.data.arrays import Image, as_gray
from visrec.data.bundled import MODELS
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.classic import find_classic
from visrec.faces.finder.refined.cascade import SPARE, load_cascade
from visrec.faces.finder.refined.tilted import find

STOPS = "Distance", "Variant", "Quick network", "Careful network", "Tilted faces"
DISTANCE, VARIANT, QUICK, CAREFUL, TILTED = range(len(STOPS))
SCORES = MODELS / "finder_ladder.json"


class GroupScores(NamedTuple):
    """Each stop's average precision on the CMU+MIT group photos, as they are and turned."""

    photos: int
    faces: int
    tilt: int  # degrees
    upright: list[float]
    tilted: list[float]


def measured() -> GroupScores:
    """What scripts/face_finder/measure_ladder.py found."""
    return GroupScores(**json.loads(SCORES.read_text(encoding="utf-8")))


def find_at(
    stop: int, photo: Image, count: int, eigenfaces: Eigenfaces, scales: tuple[float, float, float]
) -> list[Box]:
    """Find faces with the first `stop` ideas switched on.

    Args:
        stop: from 0, which is `find_classic` by distance, to 4, which is `find`
        photo: (H, W) or (H, W, 3) uint8
        count: how many boxes to keep
        eigenfaces, scales: for the first two stops. The scales are the least, the most and the step

    Returns: Up to `count` boxes, best first.
    """
    as_whole(stop, "The stop", DISTANCE, TILTED)
    if stop <= VARIANT:
        return find_classic(photo, eigenfaces, *scales, count, variant=stop == VARIANT)
    if stop == TILTED:
        return find(photo, count)
    gray, cascade = as_gray(photo), load_cascade()
    glanced, passed = cascade.stages(gray, max(count, SPARE))
    return cascade.merge(glanced if stop == QUICK else passed, gray.shape, count)
