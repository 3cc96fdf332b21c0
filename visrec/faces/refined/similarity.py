"""From a crop to a direction in which people differ: align, keep the inner face, and project.

The projection is PCA and then LDA, learned from other people by scripts/face_recognizer. It keeps
what tells people apart, and drops what changes between photos of one person.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from visrec.core.matchers import unit_rows
from visrec.data.arrays import Floats, Image, Mask, as_gray, as_image
from visrec.data.bundled import MODELS
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.alignment import find_landmarks
from visrec.faces.refined.description import SIDE, describe_pixels
from visrec.faces.refined.landmarks import Landmarks, cut_out

PROJECTION = MODELS / "face_similarity.npz"
INNER_FACE, WHOLE_HEAD = 1.1, 1.8  # zooms


@dataclass(frozen=True)
class FaceSteps:
    """Which of the three steps are on."""

    align: bool = True
    inner: bool = True
    learned: bool = True

    def window(self, picture: Pyramid, landmarks: Landmarks, side: int = SIDE) -> Floats:
        """The gray levels that get described. Unaligned, they are cut by the box alone."""
        points = landmarks.points if self.align else landmarks.path[0]
        return cut_out(picture, points, side, INNER_FACE if self.inner else WHOLE_HEAD)

    def direction(self, description: Floats) -> Floats:
        """How descriptions (..., D) differ from the average face's, as unit vectors."""
        mean, projection = load_projection()
        offset = (description - mean).astype(np.float32)
        return unit_rows(offset @ projection if self.learned else offset)

    def describe(self, image: Image, mask: Mask | None = None) -> Floats:
        """A crop's features. They do not depend on who is enrolled."""
        gray = as_gray(image)
        return self.direction(describe_pixels(self.window(Pyramid(gray), find_landmarks(gray))))


@dataclass(frozen=True, eq=False)
class AlignedFace:
    """The describer of the refined method. It keeps the mean face for framing new faces."""

    mean_face: Image
    steps: FaceSteps

    def __post_init__(self) -> None:
        as_image(self.mean_face)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return self.steps.describe(image)


def step_pictures(image: Image, side: int = 128) -> dict[str, Image]:
    """A crop's face after each step that changes the picture, gray and (side, side), by title."""
    picture, landmarks = Pyramid(as_gray(image)), find_landmarks(image)
    steps = {
        "As found": FaceSteps(align=False, inner=False),
        "Aligned": FaceSteps(inner=False),
        "Inner face": FaceSteps(),
    }
    windows = {title: each.window(picture, landmarks, side) for title, each in steps.items()}
    return {title: window.round().astype(np.uint8) for title, window in windows.items()}


@cache
def load_projection() -> tuple[Floats, Floats]:
    """The average description (D,), and the learned directions (D, 400)."""
    with np.load(PROJECTION, allow_pickle=False) as stored:
        return stored["mean"], stored["projection"].astype(np.float32)
