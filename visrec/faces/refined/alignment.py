"""Find the one face in a crop, however tight or loose, and the landmarks on it."""

import hashlib
from collections.abc import Sequence

import numpy as np

from visrec.data.arrays import Corners, Image, as_gray, shrink
from visrec.faces.finder.boxes import area, rescaled
from visrec.faces.finder.refined.cascade import load_cascade, look, scan
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.finder.refined.tilted import find
from visrec.faces.refined.landmarks import SURE_ODDS, Landmarks, landmarks_in

TIGHT_SIDE = 128  # pixels; a smaller picture in which no large face is found is itself the face
LARGE_FACE = 0.35  # of a crop's shorter side
GLANCES = 6
QUICK_SIDE = 400  # pixels of the copy of a photo that is searched first
PORTRAIT_FACE = 0.15  # of the photo's shorter side
NEARLY_UPRIGHT = 20  # degrees
SMALLEST_CROP = 16  # pixels
REMEMBERED = 10_000  # pictures' landmarks, since each person added refits on the same faces

_remembered: dict[tuple[tuple[int, ...], bytes], Landmarks] = {}


def find_landmarks(picture: Image, box: Sequence[float] | None = None) -> Landmarks:
    """Place the eyes, the nose and the corners of the mouth.

    Args:
        picture: (H, W) or (H, W, 3) uint8
        box: (left, top, right, bottom) around a face, or a Box. Without it, the main face.

    Returns: Landmarks, with five `.points` x + iy, their `.path` through the cascade, the face's
        `.tilt` in degrees counterclockwise, and the log `.odds` that it is a face.

    >>> from visrec import read_image
    >>> from visrec.data.bundled import SAMPLES
    >>> photo = np.rot90(read_image(SAMPLES / "people/astronaut.jpg"))
    >>> round(find_landmarks(photo, find(photo)[0]).tilt / 90)
    1
    """
    gray = as_gray(picture)
    if box is not None:
        return landmarks_in(Pyramid(gray), box)
    key = gray.shape, hashlib.sha256(gray.tobytes()).digest()
    if len(_remembered) > REMEMBERED:
        _remembered.clear()
    return _remembered.get(key) or _remembered.setdefault(key, main_landmarks(gray))


def clear_tilts(photo: Image, boxes: Sequence[Sequence[float]]) -> list[float]:
    """Each face's tilt in degrees counterclockwise, or 0 if it is slight or in doubt."""
    picture = Pyramid(as_gray(photo))
    found = (landmarks_in(picture, box) for box in boxes)
    return [each.tilt if each.odds > 0 and abs(each.tilt) > NEARLY_UPRIGHT else 0 for each in found]


def main_landmarks(gray: Image) -> Landmarks:
    """Try a large face, the picture as one tight crop, and last a search, until one is sure."""
    pyramid = Pyramid(gray)
    box = large_face(pyramid)
    tries = [landmarks_in(pyramid, box)] if box else []
    if not tries or tries[0].odds < SURE_ODDS:
        tries.append(landmarks_in(pyramid, (0, 0, *gray.shape[::-1]), tilts=[0]))
    if max(gray.shape) > TIGHT_SIDE and all(each.odds < 0 for each in tries):
        small = shrink(gray, min(max(gray.shape) * 2 // 3, QUICK_SIDE))
        boxes = rescaled(find(small, upright=True), small.shape[::-1], gray.shape[::-1])
        tries += [landmarks_in(pyramid, box) for box in boxes[:1]]
    return max(tries, key=lambda landmarks: landmarks.odds)


def large_face(pyramid: Pyramid) -> list[float] | None:
    """The corners of a face that fills much of the picture: the finder's search, cut short."""
    cascade, least_size = load_cascade(), LARGE_FACE * min(pyramid.height, pyramid.width)
    glanced = scan(cascade.quick, pyramid, least_size).best(np.inf, at_least=GLANCES)
    found = look(cascade.careful, pyramid, glanced).best(0, at_least=0)
    return found.corners[0].tolist() if len(found.odds) else None


def has_face(picture: Image) -> bool:
    """Whether a picture shows a face, be it a whole photo or a crop too tight for `find`."""
    if min(as_gray(picture).shape) < SMALLEST_CROP:
        return False
    return find_landmarks(picture).odds > 0 or bool(largest_faces(picture))


def largest_faces(photo: Image) -> list[Corners]:
    """Every face, the largest first. One large face alone in a small copy ends the search."""
    gray = as_gray(photo)
    small = shrink(gray, QUICK_SIDE)
    boxes = find(small)
    is_portrait = len(boxes) == 1 and boxes[0].crop(small).shape[0] > PORTRAIT_FACE * min(
        small.shape
    )
    if is_portrait or small is gray:
        boxes = rescaled(boxes, small.shape[::-1], gray.shape[::-1])
    else:
        boxes = find(gray)
    return sorted((box[:4] for box in boxes), key=lambda box: -area(np.array(box)))
