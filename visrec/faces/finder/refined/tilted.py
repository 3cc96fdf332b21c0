"""Find faces at any tilt up to lying on their side, by running the cascade on turned copies.

The cascade itself bears about 40 degrees either way, so two turned copies cover the rest.
"""

import numpy as np
import PIL.Image
from scipy.special import expit, logit

from visrec.data.arguments import as_whole
from visrec.data.arrays import Image, as_gray, shrink
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.refined.cascade import SPARE, Candidates, confident, load_cascade
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.landmarks import SURE_ODDS, landmarks_in

TILTS = 70, -70  # degrees counterclockwise
GLIMPSE_SHARE, GLIMPSE_SIDE = 0.4, 400  # tilted faces are first sought in a copy at most this small
SIDEWAYS_SIDE = 1024  # pixels; and then, if need be, in one this large
TILT_DOUBT = 1.5  # log odds: few faces are tilted, and each copy is another chance of a false alarm
BEYOND_DOUBT = 0.99  # a box that scores less gets a second opinion,
CHECKED_SIDE = 40  # if it has this many pixels across to place landmarks on
ZOOMS = 0.85, 1, 1.2
MOST_DOUBT = 4.6  # log odds: enough to bring BEYOND_DOUBT down to a half


def find(
    photo: Image,
    count: int | None = None,
    *,
    upright: bool = False,
    candidates: Candidates | None = None,
) -> list[Box]:
    """Find roughly frontal faces of any size: upright, tilted or lying on their side.

    Args:
        photo: (H, W) or (H, W, 3) uint8
        count: give this many boxes however they score, or fewer if the photo has no room for so
            many
        upright: search no turned copies, which is quicker
        candidates: what passed `search` in this photo, if that is already computed

    Returns: Boxes from hairline to chin, best first. Without a `count`, only the confident ones,
        which score from 0.5 to 1. `find_landmarks(photo, box).tilt` gives a box's tilt.

    >>> from visrec import read_image
    >>> from visrec.data.bundled import SAMPLES
    >>> len(find(np.rot90(read_image(SAMPLES / "people/astronaut.jpg"))))
    1
    """
    if count is not None:
        as_whole(count, "The count of faces", 0)
    gray, cascade = as_gray(photo), load_cascade()
    if candidates is None:
        _, candidates = (cascade.stages if upright else search)(gray, max(count or 0, SPARE))
    picture = Pyramid(gray)
    boxes = [second_opinion(picture, box) for box in cascade.merge(candidates, gray.shape, count)]
    boxes.sort(key=lambda box: -box.score)
    return confident(boxes) if count is None else boxes


def search(
    gray: Image, count: int = SPARE, *, stages: tuple[Candidates, Candidates] | None = None
) -> tuple[Candidates, Candidates]:
    """The upright windows that pass the quick network, and those at any tilt that pass both.

    Small tilted faces are sought only where a glimpse finds a larger one, or where the lack of
    any upright face suggests that the whole photo lies on its side. `stages` are the upright
    photo's, if they are already computed.
    """
    glanced, upright = stages or load_cascade().stages(gray, count)
    passed = [upright]
    glimpse_side = min(round(GLIMPSE_SHARE * max(gray.shape)) + 1, GLIMPSE_SIDE)
    for tilt in TILTS:
        glimpse = turned_search(gray, tilt, glimpse_side)
        if _holds_a_face(glimpse):
            passed += [glimpse, turned_search(gray, tilt, SIDEWAYS_SIDE)]
        if _holds_a_face(glimpse) or not _holds_a_face(upright):
            passed.append(turned_search(gray, np.copysign(90, tilt), SIDEWAYS_SIDE))
    squares, odds = np.vstack([c.squares for c in passed]), np.hstack([c.odds for c in passed])
    return glanced, Candidates(squares, odds)


def turned_search(gray: Image, tilt: float, max_side: int) -> Candidates:
    """Search a reduced copy in which faces of this tilt are upright; give squares in the photo."""
    small = PIL.Image.fromarray(shrink(gray, max_side))
    turned = small.rotate(-tilt, PIL.Image.Resampling.BILINEAR, expand=True, fillcolor=128)
    cascade, zoom = load_cascade(), max(gray.shape) / max(small.size)
    found = cascade.stages(np.asarray(turned), 0)[1].best(cascade.threshold, 0)
    x, y, sides = found.squares.T
    offsets = (x + 1j * y - complex(*turned.size) / 2) * np.exp(-1j * np.radians(tilt))
    centers = complex(*gray.shape[::-1]) / 2 + zoom * offsets
    squares = np.column_stack([centers.real, centers.imag, zoom * sides])
    return Candidates(squares, found.odds - TILT_DOUBT)


def second_opinion(picture: Pyramid, box: Box) -> Box:
    """Lower the score of a doubtful box that is no face once its landmarks have set it upright."""
    if box.right - box.left < CHECKED_SIDE or not confident([box]) or box.score > BEYOND_DOUBT:
        return box
    landmarks, careful = landmarks_in(picture, box), load_cascade().careful
    left, top, right, bottom, score = box
    squares = [((left + right) / 2, (top + bottom) / 2, zoom * (right - left)) for zoom in ZOOMS]
    windows = picture.cut(np.array(squares), careful.side, landmarks.tilt)
    again = careful(np.vstack([windows, windows[:, :, ::-1]]))[:, 0].mean()
    doubt = np.clip(SURE_ODDS - landmarks.odds - 2 * again, 0, MOST_DOUBT)
    return box._replace(score=float(expit(logit(score) - doubt)))


def _holds_a_face(candidates: Candidates) -> bool:
    return bool((candidates.odds > load_cascade().threshold).any())
