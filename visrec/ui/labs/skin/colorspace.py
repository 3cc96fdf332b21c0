"""Point at a pixel, and see its arithmetic and its place beside the cylinder in 3D."""

import numpy as np

from visrec.core.speed import sample_pixels
from visrec.data.arrays import Colors, Floats, Image
from visrec.plots import cloud, layers
from visrec.plots.layers import Layer
from visrec.plots.overlays import HIGHLIGHT
from visrec.plots.style import BLUE, GREEN, ORANGE, PINK, css
from visrec.skin.classic import coordinates
from visrec.ui.kit import show, viewer
from visrec.ui.labs.skin import views
from visrec.ui.labs.skin.work import THRESHOLDS, Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

VIEWS = {
    "RGB": cloud.RGB_AXES,
    "Centered": ("Red − mean", "Green − mean", "Blue − mean"),
    "PCA": ("p₁", "p₂", "p₃"),
}
POINTS = 600  # of the training set, and of the photo
GRID = 72  # pixels along the photo's longer side that can be pointed at
SIDES = 32  # of the cylinder
CYLINDER, PIXEL = 2, 3  # their places among the traces
_CUBE = np.array(np.meshgrid(*cloud.RGB_RANGES)).reshape(3, -1).T
_ARITHMETIC = """<table class="arithmetic">
<tr><th>The pixel <i style="background: rgb({r} {g} {b})"></i><td>{r}<td>{g}<td>{b}
<tr><th>Minus the mean<td>{dr}<td>{dg}<td>{db}
<tr><th>Times T: p₁, p₂, p₃<td>{p1}<td>{p2:.1f}<td>{p3:.1f}
<tr><th>Distance, √(p₂² + p₃²)<td colspan="3"><b>{distance:.1f}</b>
</table>"""


def point_at(photo: Photo, dial: str) -> None:
    """The photo, which turns `dial` to the pixel under the pointer."""
    rows, columns, _ = _pointable(photo).shape
    pointer = _pointer(dial, rows, columns)
    viewer.view(views.backdrop(photo), pointer, key=dial, alt="The photo, to point at")


def arithmetic(training: Training, photo: Photo, dial: str) -> None:
    sums, verdict = _arithmetic(training, photo, dial)
    viewer.view(sums, key="arithmetic")
    viewer.view(verdict, key="verdict")


def cylinder(training: Training, photo: Photo, view: str, dial: str) -> None:
    figure, moves = _scene(training, photo, view, dial)
    alt = "Skin colors lie in a thin cylinder in RGB"
    show.chart(figure, key="colorspace", alt=alt, moves=moves)


def _pointable(photo: Photo) -> Image:
    """The pixel in the middle of each cell of a grid."""
    pixels = views.small(photo, views.VIEW_SIDE)
    counts = [max(1, GRID * side // max(pixels.shape[:2])) for side in pixels.shape[:2]]
    middles = (
        ((np.arange(count) + 0.5) * side / count).astype(int)
        for count, side in zip(counts, pixels.shape, strict=False)
    )
    return pixels[np.ix_(*middles)]


@cached("Drawing")
def _pointer(dial: str, rows: int, columns: int) -> Layer:
    return layers.pointer(dial, np.arange(rows * columns).reshape(rows, -1), start=(0.45, 0.25))


@cached("Drawing")
def _arithmetic(training: Training, photo: Photo, dial: str) -> tuple[Layer, Layer]:
    space, pixels = training.space, _pointable(photo)
    table = np.dstack([pixels, pixels - space.mean, space.project(pixels), space.distance(pixels)])
    names = ["r", "g", "b", "dr", "dg", "db", "p1", "p2", "p3", "distance"]
    columns = dict(zip(names, np.moveaxis(table, -1, 0), strict=True))
    levels = np.searchsorted(THRESHOLDS, columns["distance"], "right")
    no, yes = (
        layers.large("Not skin:", "not under the threshold"),
        layers.large("Skin:", "under the threshold"),
    )
    verdict = layers.verdict(dial, "threshold", levels, no, yes)
    return layers.readout(dial, _ARITHMETIC, columns), verdict


@cached("Drawing")
def _scene(training: Training, photo: Photo, view: str, dial: str) -> tuple[str, list[Layer]]:
    """Training colors and the photo's, with the principal axes and the threshold's cylinder."""
    space = training.space
    turn = space.transform if view == "PCA" else np.eye(3)
    origin = 0 if view == "RGB" else space.mean

    def place(colors: Colors | Floats) -> Floats:
        return (colors - np.asarray(origin, float)) @ turn.T

    def place_coordinates(p: Floats) -> Floats:
        return place(space.mean + p @ space.transform)

    def moving(dial: str, trace: int, positions: Floats) -> Layer:
        x, y, z = np.moveaxis(positions, -1, 0)
        return layers.moving_trace(dial, trace, x=x, y=y, z=z)

    colors, pixels = training.colors[:POINTS], sample_pixels(photo.pixels, POINTS)
    ring = {"symbol": "circle", "size": 9, "color": PINK, "line": {"color": "black", "width": 2}}
    traces = [
        cloud.points(place(colors), colors, "Training skin", symbol="diamond", size=2.5),
        cloud.points(place(pixels), pixels, "Photo"),
        _tube(),
        cloud.trace([0, 0, 0], name="The pixel", mode="markers", marker=ring),
    ]
    lengths = 2.5 * np.sqrt(space.eigenvalues / space.count) + 30
    for tip, name, color in zip(np.diag(lengths), VIEWS["PCA"], (BLUE, ORANGE, GREEN), strict=True):
        ends = place_coordinates(np.array([-tip, tip]))
        traces.append(cloud.trace(ends, name=name, mode="lines", line={"color": color, "width": 6}))
    corners = place(_CUBE)
    ranges = np.stack([corners.min(axis=0), corners.max(axis=0)], axis=1).tolist()

    along = coordinates(_CUBE, space.mean, space.transform)[0]
    rims = np.array([_rims(radius, along.min(), along.max()) for radius in THRESHOLDS])
    moves = [
        moving("threshold", CYLINDER, np.rint(4 * place_coordinates(rims)) / 4),
        moving(dial, PIXEL, place(_pointable(photo).reshape(-1, 1, 3)).round().astype(int)),
    ]
    return cloud.space(traces, VIEWS[view], ranges, 440, to_scale=True).to_json(), moves


def _rims(radius: float, start: float, end: float) -> Floats:
    """The corners of a cylinder around the first axis: one of each end in turn."""
    p1, angle = np.meshgrid([start, end], np.linspace(0, 2 * np.pi, SIDES + 1))
    return np.stack([p1, radius * np.cos(angle), radius * np.sin(angle)], axis=-1).reshape(-1, 3)


def _tube() -> cloud.Trace:
    """A glassy surface, with a triangle on every three corners in a row."""
    i, j, k = (list(range(first, first + 2 * SIDES)) for first in range(3))
    look = {"color": css(HIGHLIGHT), "opacity": 0.22, "hoverinfo": "skip", "showlegend": True}
    return {"type": "mesh3d", "name": "Cylinder", "i": i, "j": j, "k": k, **look}
