"""Cut a face out of an ordinary photo the way the training faces were cut out of theirs.

The finder's box on the mean face says how a training picture lies around such a box. The same
frame goes around a new face, and is then nudged to where the face looks most like the mean face.
"""

import numpy as np

from visrec.core.classifier import Classifier
from visrec.data.arrays import Corners, Floats, Image, as_gray, resize, shrink
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.boxes import overlap
from visrec.faces.finder.refined.cascade import find
from visrec.faces.refined.appearance import FaceAppearance, describe_face

ALREADY_FRAMED = 0.6  # intersection over union of a frame and the whole photo
SAME_PROPORTIONS = 0.1
NUDGES = (0.04, 0.04, 0.02, 0.02)  # shares of the frame's size
_ACROSS_DOWN_OUT = np.array([(1, 0, 1, 0), (0, 1, 0, 1), (-1, -1, 1, 1)])
_MOVES = np.vstack([(0, 0, 0, 0), _ACROSS_DOWN_OUT, -_ACROSS_DOWN_OUT])


def mean_face_of(model: Classifier) -> Image:
    """The average of the faces that a model learned from, which shows how they were framed."""
    if not isinstance(model.describer, FaceAppearance | Eigenfaces):
        raise InputError("This model does not recognize faces. Choose one saved from a face lab.")
    return model.describer.mean_face.round().astype(np.uint8)


def crop_faces(photo: Image, model: Classifier) -> list[Image]:
    """Cut out every face in a photo, framed like the faces that a model learned from.

    Args:
        photo: (H, W) or (H, W, 3) uint8
        model: from `fit` or `fit_classic`

    Returns: Gray faces of the shape of the model's mean face, the largest in the photo first.
    """
    framing = Framing(mean_face_of(model))
    return [framing.crop(photo, box) for box in largest_faces(photo)]


def largest_faces(photo: Image) -> list[Corners]:
    return sorted((box[:4] for box in find(photo)), key=lambda box: -_center_and_side(box)[1])


class Framing:
    """The way of cropping that a mean face shows."""

    def __init__(self, mean_face: Image) -> None:
        self.shape = mean_face.shape[:2]
        self.description = describe_face(mean_face)
        small = shrink(as_gray(mean_face), 128)
        height, width = small.shape
        margin = max(height, width) // 2
        whole = (margin, margin, margin + width, margin + height)
        found = largest_faces(np.pad(small, margin, mode="edge"))
        center, side = _center_and_side(found[0] if found else whole)
        self.around_box = (whole - center) / side  # the frame, in sides from a box's center

    def crop(self, photo: Image, box: Corners) -> Image:
        """The face in a box from hairline to chin, with the mean face's framing and shape."""
        return crop_frame(photo, self.frame(photo, box), self.shape)

    def frame(self, photo: Image, box: Corners) -> Corners:
        """Where to cut, perhaps past the photo's edges. A ready-made crop is kept whole."""
        center, side = _center_and_side(box)
        frame = center + side * self.around_box
        height, width = photo.shape[:2]
        whole = (0, 0, width, height)
        is_alike = abs(np.log(height / width * self.shape[1] / self.shape[0])) < SAME_PROPORTIONS
        if is_alike and overlap(frame, np.array([whole]))[0] > ALREADY_FRAMED:
            return whole
        return self._nudged(as_gray(photo), frame)

    def _nudged(self, gray: Image, frame: Floats) -> Corners:
        """Climb to the nearby frame whose contents are most like the mean face."""

        def likeness(corners: Floats) -> float:
            face = crop_frame(gray, _rounded(corners), (96, 96))
            return float(describe_face(face) @ self.description)

        for share in NUDGES:
            size = np.tile(frame[2:] - frame[:2], 2)
            frame = max(frame + share * size * _MOVES, key=likeness)
        return _rounded(frame)


def crop_frame(photo: Image, frame: Corners, shape: tuple[int, ...]) -> Image:
    """A frame's contents in gray at the given shape; past the photo, its edge is continued."""
    left, top, right, bottom = frame
    step = max(1, min(right - left, bottom - top) // (4 * max(shape)))
    rows = np.arange(top, max(bottom, top + 1), step).clip(0, photo.shape[0] - 1)
    columns = np.arange(left, max(right, left + 1), step).clip(0, photo.shape[1] - 1)
    return resize(as_gray(photo[rows][:, columns]), *shape)


def _center_and_side(box: Corners) -> tuple[Floats, float]:
    """A box's center as (x, y, x, y), and its longer side, since the photo's edge may clip one."""
    left, top, right, bottom = box
    return np.tile([left + right, top + bottom], 2) / 2, max(right - left, bottom - top)


def _rounded(corners: Floats) -> Corners:
    left, top, right, bottom = (round(float(corner)) for corner in corners)
    return left, top, right, bottom
