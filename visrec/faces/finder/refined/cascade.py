"""A cascade of two small networks, trained by scripts/face_finder.

A quick network glances at every window of every size, 12 pixels across. A careful one looks at
the few that pass, 24 pixels across. Both also say which way to move the window to center the face.
After Rowley, Baluja and Kanade 1998, and Li, Lin, Shen, Brandt and Hua 2015.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage
from scipy.special import expit

from visrec.data.arrays import Floats, Image
from visrec.data.bundled import MODELS
from visrec.faces.finder.boxes import Box, as_box, overlap, suppress
from visrec.faces.finder.refined.network import Convolution, Network
from visrec.faces.finder.refined.pyramid import Pyramid

WEIGHTS = MODELS / "face_finder.npz"
CONFIDENT = 0.5

SMALLEST_FACE = 22  # pixels; raised for a large photo, whose first level must fit LARGEST_LEVEL
LARGEST_LEVEL = 1_700_000  # pixels
SIZE_STEP = 2 ** (1 / 3)
STRIDE = 2  # pixels of a level
MARGIN = 4  # pixels of a level by which a window may hang over the photo's edge
STRIP_WINDOWS = 8192  # windows copied out of a level at a time

GLANCE_ODDS = -0.75  # log odds that a window needs to get a careful look
SECOND_LOOK_ODDS = -3.0  # and to get another, once it has been moved
MOST_CANDIDATES = 5000
SPARE = 10  # boxes to keep enough windows for, so that a face's box is the same for any usual count
USUAL_PLACES = 640 * 480 / SMALLEST_FACE**2
SAME_FACE = 0.5  # intersection over union
ALLOWED_OVERLAP = 0.4  # of the smaller box


@dataclass(frozen=True)
class Candidates:
    """Squares `(N, 3)` of `(x, y, side)` that may hold a face, and the log odds `(N,)` of it."""

    squares: Floats
    odds: Floats

    @property
    def corners(self) -> Floats:
        """The squares as `(left, top, right, bottom)` rows."""
        centers, halves = self.squares[:, :2], self.squares[:, 2:] / 2
        return np.hstack([centers - halves, centers + halves])

    def best(self, least_odds: float, at_least: int) -> "Candidates":
        """Keep those above `least_odds`, topped up with the next best to `at_least`."""
        count = max(np.count_nonzero(self.odds > least_odds), at_least)
        kept = np.argsort(-self.odds, kind="stable")[: min(count, MOST_CANDIDATES)]
        return Candidates(self.squares[kept], self.odds[kept])


@dataclass(frozen=True)
class Cascade:
    """The two networks, and the log odds from which a face counts as confident."""

    quick: Network
    careful: Network
    threshold: float

    def stages(self, gray: Image, count: int = SPARE) -> tuple[Candidates, Candidates]:
        """Return the windows that pass the quick network, and those that pass the careful one.

        Each stage lets enough weaker ones through to give `count` boxes in the end.
        """
        pyramid = Pyramid(gray)
        glanced = scan(self.quick, pyramid).best(GLANCE_ODDS, at_least=15 * count)
        moved = look(self.careful, pyramid, glanced).best(SECOND_LOOK_ODDS, at_least=5 * count)
        return glanced, doubt_specks(look_closely(self.careful, pyramid, moved), gray.size)

    def merge(self, passed: Candidates, shape: tuple[int, ...], count: int | None) -> list[Box]:
        """Average the windows on each face into one box, scored by the best of them."""
        corners = passed.corners
        boxes = []
        for best in suppress(corners, passed.odds, ALLOWED_OVERLAP, count):
            same = overlap(corners[best], corners) > SAME_FACE
            merged = np.average(corners[same], axis=0, weights=expit(passed.odds[same]))
            boxes.append(as_box(merged, expit(passed.odds[best] - self.threshold), *shape))
        return boxes


def confident(boxes: list[Box]) -> list[Box]:
    """Keep the boxes that score higher than face-free photos almost ever do."""
    return [box for box in boxes if box.score >= CONFIDENT]


def face_sizes(height: int, width: int, side: int, least: float = 0) -> Floats:
    """Return the window sizes to try, in pixels, up to twice the photo's shorter side."""
    smallest = max(SMALLEST_FACE, least, side * np.sqrt(height * width / LARGEST_LEVEL))
    steps = np.log(2 * min(height, width) / smallest) / np.log(SIZE_STEP)
    return smallest * SIZE_STEP ** np.arange(np.floor(steps) + 1)


def scan(network: Network, pyramid: Pyramid, least_size: float = 0) -> Candidates:
    """Slide a network over every level; keep the windows that beat their four neighbors."""
    squares, answers = [np.empty((0, 3))], [np.empty((0, 4))]
    for size in face_sizes(pyramid.height, pyramid.width, network.side, least_size):
        scale = network.side / size
        grid = _slide(network, np.pad(pyramid.resized(scale), MARGIN, mode="edge"))
        odds = grid[..., 0]
        peaks = odds == ndimage.grey_dilation(odds, footprint=[[0, 1, 0], [1, 1, 1], [0, 1, 0]])
        y, x = (np.array(peaks.nonzero()) * STRIDE - MARGIN + network.side / 2) / scale
        squares.append(np.column_stack([x, y, np.full(len(x), size)]))
        answers.append(grid[peaks])
    return _moved(np.vstack(squares), np.vstack(answers))


def look(network: Network, pyramid: Pyramid, candidates: Candidates) -> Candidates:
    """Score and move each candidate."""
    return _moved(candidates.squares, network(pyramid.cut(candidates.squares, network.side)))


def look_closely(network: Network, pyramid: Pyramid, candidates: Candidates) -> Candidates:
    """Like `look`, but average four samples a pixel, and the answers for both mirror images."""
    fine = pyramid.cut(candidates.squares, 2 * network.side)
    windows = (
        fine[:, ::2, ::2] + fine[:, ::2, 1::2] + fine[:, 1::2, ::2] + fine[:, 1::2, 1::2]
    ) / 4
    answers = (network(windows) + network(windows[:, :, ::-1]) * (1, -1, 1, 1)) / 2
    return _moved(candidates.squares, answers)


def doubt_specks(candidates: Candidates, pixels: int) -> Candidates:
    """Lower the odds of windows that are tiny for their photo.

    A photo with ten times the places for a window has ten times the chances of a false alarm, but
    no more faces. Dividing the odds by ten keeps large photos as clean as small ones.
    """
    places = pixels / candidates.squares[:, 2] ** 2
    return Candidates(candidates.squares, candidates.odds - np.log(places / USUAL_PLACES).clip(0))


def _slide(network: Network, level: Image) -> Floats:
    """Return the network's answers `(rows, columns, 4)` for the windows of one level."""
    shape = (network.side, network.side)
    windows = sliding_window_view(level, shape)[::STRIDE, ::STRIDE]
    rows, columns = windows.shape[:2]
    strips = np.array_split(windows, min(rows, 1 + rows * columns // STRIP_WINDOWS))
    answers = [network(strip.reshape(-1, *shape)) for strip in strips]
    return np.vstack(answers).reshape(rows, columns, 4)


def _moved(squares: Floats, answers: Floats) -> Candidates:
    """Move and resize each square the way that the network's answer says."""
    centers, sides = squares[:, :2], squares[:, 2:]
    moves = answers[:, 1:].clip(-0.3, 0.3)
    moved = np.hstack([centers + sides * moves[:, :2], sides * np.exp(moves[:, 2:])])
    return Candidates(moved, answers[:, 0].astype(float))


@cache
def load_cascade(path: Path = WEIGHTS) -> Cascade:
    """Read the weights that scripts/face_finder/train.py wrote."""
    with np.load(path, allow_pickle=False) as stored:

        def network(name: str) -> Network:
            layers = []
            for index, stride in enumerate(stored[f"{name}_strides"]):
                filters = stored[f"{name}_filters_{index}"].astype(np.float32)
                layers.append(Convolution(filters, stored[f"{name}_bias_{index}"], int(stride)))
            return Network(int(stored[f"{name}_side"]), tuple(layers))

        return Cascade(network("quick"), network("careful"), float(stored["threshold"]))
