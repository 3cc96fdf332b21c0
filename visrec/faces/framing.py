"""Cut a face out of an ordinary photo the way the training faces were cut out of theirs.

The landmarks of the mean face say where eyes, nose and mouth lie in a training picture. A new face
is turned, scaled and moved until its own landmarks lie there.
"""

from collections.abc import Sequence

import numpy as np

from visrec.core.classifier import Classifier
from visrec.data.arrays import Image, as_gray, resize
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.alignment import find_landmarks, largest_faces
from visrec.faces.refined.landmarks import Points, landmarks_in, pose
from visrec.faces.refined.similarity import AlignedFace
from visrec.faces.refined.version_1 import FaceAppearance

ALREADY_FRAMED = 0.3  # how far a frame's corners may lie from the photo's, in half diagonals
SAME_PROPORTIONS = 0.1
TURN_SHIFT = 2.4  # how far a turned face lies off its head, in offsets of its nose


def mean_face_of(model: Classifier) -> Image:
    """The average of the faces that a model learned from, which shows how they were framed."""
    if not isinstance(model.describer, AlignedFace | FaceAppearance | Eigenfaces):
        raise InputError("This model does not recognize faces. Choose one saved from a face lab.")
    return model.describer.mean_face.round().astype(np.uint8)


def crop_faces(photo: Image, model: Classifier) -> list[Image]:
    """Cut out every face in a photo, framed like the faces that a model learned from.

    Args:
        photo: (H, W) or (H, W, 3) uint8
        model: from `fit` or `fit_classic`

    Returns: Gray faces of the shape of the model's mean face, the largest in the photo first.
    """
    gray = as_gray(photo)
    return Framing(mean_face_of(model)).crops(gray, largest_faces(gray))


def head_pose(points: Points) -> tuple[complex, complex]:
    """Like `pose`, but centered on the head: a turned face lies off to the side its nose points."""
    center, span = pose(points)
    nose = (points[2] - center) / span
    return center - TURN_SHIFT * nose.real * span, span


class Framing:
    """The way of cropping that a mean face shows. Points are complex numbers, x + iy."""

    def __init__(self, mean_face: Image) -> None:
        self.shape = mean_face.shape[:2]
        self.diagonal = complex(*self.shape[::-1])
        self.center, span = head_pose(find_landmarks(mean_face).points)
        self.span = abs(span)

    def crop(self, photo: Image, box: Sequence[float]) -> Image:
        """The face in a box from hairline to chin, upright and framed like the mean face."""
        return self.crops(photo, [box])[0]

    def crops(self, photo: Image, boxes: Sequence[Sequence[float]]) -> list[Image]:
        """The same for many boxes. Past the photo, its edge is continued."""
        gray = as_gray(photo)
        picture, faces = Pyramid(gray), []
        for box in boxes:
            middle, zoom = self.frame(picture, box)
            if self._is_whole(complex(*gray.shape[::-1]), middle, zoom):
                faces.append(resize(gray, *self.shape))
            else:
                faces.append(self._cut(picture, middle, zoom))
        return faces

    def frame(self, picture: Pyramid, box: Sequence[float]) -> tuple[complex, complex]:
        """The frame's middle in the photo, and the factor that scales and turns it."""
        center, span = head_pose(landmarks_in(picture, box).points)
        zoom = span / self.span
        return center + zoom * (self.diagonal / 2 - self.center), zoom

    def _is_whole(self, diagonal: complex, middle: complex, zoom: complex) -> bool:
        """Whether a photo is a ready-made crop, with nearly the frame's own corners."""
        is_alike = abs(np.angle(diagonal / self.diagonal)) < SAME_PROPORTIONS / 2
        off = abs(2 * middle - diagonal) + abs(zoom * self.diagonal - diagonal)
        return bool(is_alike and off < ALREADY_FRAMED * abs(diagonal))

    def _cut(self, picture: Pyramid, middle: complex, zoom: complex) -> Image:
        (height, width), side = self.shape, max(self.shape)
        square = np.array([[middle.real, middle.imag, side * abs(zoom)]])
        window = picture.cut(square, side, -np.degrees(np.angle(zoom)))[0]
        top, left = (side - height) // 2, (side - width) // 2
        return window[top : top + height, left : left + width].round().astype(np.uint8)
