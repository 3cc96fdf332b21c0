"""Find the eyes, the nose and the corners of the mouth by a cascade of linear regressions.

Each stage cuts the face out by the landmarks so far, and regresses on its edges how far each
landmark is off (Xiong and De la Torre 2013). scripts/face_recognizer fits the stages.

A point is the complex number x + iy, so z → span · z + center turns, scales and moves a shape.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats
from visrec.data.bundled import MODELS
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.cells import edge_cells, lift_shadows

Points = NDArray[np.complex128]

REGRESSIONS = MODELS / "face_landmarks.npz"
CHECK_WEIGHTS = MODELS / "face_check.npz"
# Where the eyes, the nose and the corners of the mouth usually lie in an inner face of side 1.
USUAL = np.array([-0.253 - 0.26j, 0.253 - 0.26j, 0.005j, -0.21 + 0.233j, 0.21 + 0.233j])
INNER = 0.85  # the side of the inner face, roughly, in sides of a box around the face
TILTS = 0, 30, -30, 60, -60, 90, -90  # degrees; the cascade makes up the rest
FAR_TURN = 15  # degrees; a cascade that turned further may have stopped short, and runs again
SURE_ODDS = 3


class Stage(NamedTuple):
    """A look at `zoom` times the inner face, `side` pixels and `cells` cells across."""

    zoom: float
    side: int
    cells: int

    def features(self, picture: Pyramid, points: Points) -> Floats:
        levels = lift_shadows(cut_out(picture, points, self.side, self.zoom))
        return np.append(edge_cells(levels, self.cells, 8), 1)


STAGES = Stage(1.4, 32, 8), Stage(1.2, 32, 8), Stage(1, 40, 10), Stage(0.9, 48, 12)
CHECK = Stage(1, 40, 10)


class Landmarks(NamedTuple):
    """The five points, from the first guess to the last stage, and the log odds of a face there."""

    path: list[Points]
    odds: float

    @property
    def points(self) -> Points:
        """The eyes, the nose and the corners of the mouth; of a pair, the picture's left first."""
        return self.path[-1]

    @property
    def tilt(self) -> float:
        """Degrees counterclockwise."""
        return float(-np.degrees(np.angle(pose(self.points)[1])))


def landmarks_in(picture: Pyramid, box: Sequence[float], tilts: Sequence[int] = TILTS) -> Landmarks:
    """Start from each tilt in turn until the result is surely a face, or keep the likeliest."""
    tries = []
    for tilt in tilts:
        path = follow_cascade(picture, usual_landmarks(box, tilt))
        if abs(np.angle(pose(path[-1])[1] / pose(path[0])[1], deg=True)) > FAR_TURN:
            path += follow_cascade(picture, path[-1])[1:]
        tries.append(Landmarks(path, face_odds(picture, path[-1])))
        if tries[-1].odds > SURE_ODDS:
            break
    return max(tries, key=lambda landmarks: landmarks.odds)


def follow_cascade(picture: Pyramid, guess: Points) -> list[Points]:
    """The five points at first and after each stage."""
    path = [guess]
    for stage, weights in zip(STAGES, load_regressions(), strict=True):
        center, span = pose(path[-1])
        path.append(center + span * (USUAL + stage.features(picture, path[-1]) @ weights))
    return path


def face_odds(picture: Pyramid, points: Points) -> float:
    """The log odds, by a logistic regression, that these points lie on a face as they should."""
    return float(CHECK.features(picture, points) @ load_check())


def usual_landmarks(box: Sequence[float], tilt: float = 0) -> Points:
    """Where the landmarks usually lie in a box around a face. The photo's edge may clip a box."""
    left, top, right, bottom = box[:4]
    span = INNER * max(right - left, bottom - top) * np.exp(-1j * np.radians(tilt))
    return complex(left + right, top + bottom) / 2 + span * USUAL


def pose(points: Points) -> tuple[complex, complex]:
    """The center and span for which center + span · USUAL is nearest to the points."""
    shape = USUAL - USUAL.mean()
    span = np.vdot(shape, points) / np.vdot(shape, shape)
    return points.mean() - span * USUAL.mean(), span


def cut_out(picture: Pyramid, points: Points, side: int, zoom: float = 1) -> Floats:
    """The face upright, (side, side), with its landmarks as near their usual places as can be."""
    center, span = pose(points)
    square = np.array([[center.real, center.imag, zoom * abs(span)]])
    return picture.cut(square, side, -np.degrees(np.angle(span)))[0]


@cache
def load_regressions() -> list[Points]:
    """Each stage's weights, (features, 5)."""
    with np.load(REGRESSIONS, allow_pickle=False) as stored:
        return [stored[name].astype(complex) for name in stored.files]


@cache
def load_check() -> Floats:
    """The weights of `face_odds`."""
    with np.load(CHECK_WEIGHTS, allow_pickle=False) as stored:
        return stored["weights"]
