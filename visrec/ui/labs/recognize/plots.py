"""What each stop of the ladder sees of a face, and accuracy against r."""

import numpy as np

from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.faces import ladder
from visrec.faces.refined.cells import lift_shadows
from visrec.faces.refined.description import edges
from visrec.faces.refined.similarity import FaceSteps
from visrec.plots import style
from visrec.plots.layers import Layer
from visrec.plots.overlays import stretch
from visrec.ui.labs.faces.plots import against_rank, signed, with_line
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.recognize import work
from visrec.ui.server.cache import cached

SEEN_SIDE, STROKE = 240, 21  # pixels of a picture, and of a cell's strokes
ACCURACY = "Closest person is right"


def as_seen(stop: int, image: Image) -> Image:
    """A square picture of what this stop compares."""
    if stop == ladder.LEARNED:
        return squares(FaceSteps().describe(image))
    if stop == ladder.EDGES:
        return strokes(edges(lift_shadows(ladder.seen_at(stop, image).astype(float))))
    gray = ladder.seen_at(stop, image, SEEN_SIDE)
    margins = [max(gray.shape) - length for length in gray.shape]
    return np.pad(gray, [(margin // 2, margin - margin // 2) for margin in margins])


def squares(features: Floats) -> Image:
    """The first 400 numbers, white where positive and black where negative."""
    zoom = SEEN_SIDE // 20
    return signed(features[:400].reshape(20, 20)).repeat(zoom, axis=0).repeat(zoom, axis=1)


def strokes(cells: Floats) -> Image:
    """Histograms (directions, rows, columns), as a bright stroke along each cell's main edges."""
    y, x = np.indices((STROKE, STROKE)) - STROKE // 2
    angles = np.linspace(0, 2 * np.pi, len(cells), endpoint=False)[:, None, None]
    lines = (1.5 - np.abs(x * np.cos(angles) + y * np.sin(angles))).clip(0, 1)
    drawn = np.einsum("kij,kyx->kiyjx", cells**2, lines * (np.hypot(x, y) < STROKE / 2)).max(axis=0)
    return stretch(drawn.reshape(cells.shape[1] * STROKE, -1), 0, 0.4)


@cached("Trying every r")
def own_curve(classic: Recognizer, test: Collection) -> tuple[str, list[Layer]]:
    accuracy = work.accuracy(classic, test)
    figure = against_rank({classic.title: accuracy}, ACCURACY, ".0%")
    return with_line(figure, "r", range(1, len(accuracy) + 1))


@cached("Trying every r")
def all_curves(
    refined: Recognizer, classic: Recognizer, test: Collection
) -> tuple[str, list[Layer]]:
    """The classic methods' accuracy against r, under the refined one's, which has no r."""
    curves = work.accuracy_curves(classic, test)
    count = max([2, *map(len, curves.values())])
    figure = against_rank(curves, ACCURACY, ".0%")
    level = np.full(count, refined.evaluation(test, reject=False).accuracy)
    figure.add_scatter(x0=1, y=level, name="Refined", mode="lines", line_color=style.REFINED)
    figure.update_layout(height=380, showlegend=True, yaxis_range=[0, 1.02])
    return with_line(figure, "r", range(1, count + 1))
