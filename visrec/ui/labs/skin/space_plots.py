"""The skin colorspace in 3D, and its axes as pictures."""

import numpy as np
import plotly.graph_objects as go

from visrec.core.speed import sample_pixels
from visrec.data.arrays import Colors, Floats, Image
from visrec.plots import cloud
from visrec.plots.overlays import stretch
from visrec.plots.style import BLUE, GRAY, GREEN, ORANGE
from visrec.skin import Colorspace

PHOTO_POINTS = 1500
VIEWS = {
    "RGB": cloud.RGB_AXES,
    "Centered": ("Red − mean", "Green − mean", "Blue − mean"),
    "PCA": ("p₁", "p₂", "p₃"),
}
_CUBE = np.array(np.meshgrid(*cloud.RGB_RANGES)).reshape(3, -1).T


def colorspace_figure(
    space: Colorspace, training: Colors, photo: Image, view: str, threshold: float
) -> go.Figure:
    """Training colors and the photo's, with the principal axes and the threshold's cylinder."""
    turn = space.transform if view == "PCA" else np.eye(3)
    origin = 0 if view == "RGB" else space.mean

    def place(colors: Colors | Floats) -> Floats:
        return (colors - np.asarray(origin, float)) @ turn.T

    def place_coordinates(p: Floats) -> Floats:
        return place(space.mean + p @ space.transform)

    pixels = sample_pixels(photo, PHOTO_POINTS)
    along = space.coordinates(_CUBE)[0]
    cylinder = place_coordinates(_cylinder(threshold, along.min(), along.max()))
    traces = [
        cloud.points(place(training), training, "Training skin", symbol="diamond", size=2),
        cloud.points(place(pixels), pixels, "Photo"),
        cloud.trace(cylinder, name="Threshold", mode="lines", line={"color": GRAY, "width": 2}),
    ]
    lengths = 2.5 * np.sqrt(space.eigenvalues / space.count) + 30
    for tip, name, color in zip(np.diag(lengths), VIEWS["PCA"], (BLUE, ORANGE, GREEN), strict=True):
        ends = place_coordinates(np.array([-tip, tip]))
        traces.append(cloud.trace(ends, name=name, mode="lines", line={"color": color, "width": 6}))
    corners = place(_CUBE)
    ranges = np.stack([corners.min(axis=0), corners.max(axis=0)], axis=1).tolist()
    return cloud.space(traces, VIEWS[view], ranges, to_scale=True)


def axis_pictures(space: Colorspace, photo: Image) -> list[Image]:
    """p₁, p₂ and p₃ from their least (black) to their greatest (white), then all three as RGB."""
    axes = [stretch(axis) for axis in np.moveaxis(space.project(photo), -1, 0)]
    return [*axes, np.dstack(axes)]


def _cylinder(radius: float, start: float, end: float) -> Floats:
    """A wire frame around the first axis, as one line broken by rows of NaN."""
    angle, p1 = np.meshgrid(np.linspace(0, 2 * np.pi, 25), np.linspace(start, end, 13))
    rings = np.stack([p1, radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    lines = [*rings, *rings.swapaxes(0, 1)[:-1:3]]
    return np.vstack([np.vstack([line, [np.nan] * 3]) for line in lines])
