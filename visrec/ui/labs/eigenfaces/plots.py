"""Sheets of faces, and face space in three dimensions."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import Eigenfaces
from visrec.plots import cloud, style
from visrec.ui.kit import show
from visrec.ui.labs.faces.plots import signed
from visrec.ui.labs.faces.work import face_space
from visrec.ui.server.cache import cached

SYMBOLS = ("circle", "diamond", "square", "cross", "x")


def sheet(faces: Sequence[Image], columns: int, width: int = 1300) -> Image:
    """Gray faces of one shape in a grid, each pixel enlarged to a square so that none blurs."""
    zoom = max(1, width // (columns * faces[0].shape[1]))
    tiles = np.stack([*faces, *[np.full_like(faces[0], 255)] * (-len(faces) % columns)])
    tiles = tiles.repeat(zoom, axis=1).repeat(zoom, axis=2)
    tiles = np.pad(tiles, ((0, 0), (0, 2), (0, 2)), constant_values=255)
    rows = [np.hstack(list(row)) for row in np.split(tiles, len(tiles) // columns)]
    return np.vstack(rows)[:-2, :-2]


def eigenface_pictures(space: Eigenfaces) -> list[Image]:
    return [signed(row.reshape(space.shape)) for row in space.components]


@cached("Drawing")
def eigenface_sheet(train: Collection, count: int, columns: int) -> bytes:
    return show.encode(
        sheet(eigenface_pictures(face_space(train).first(count)), columns), crisp=True
    )


def face_space_figure(points: Floats, labels: Sequence[str], first: int) -> go.Figure:
    """Faces (N, 3) along eigenface number `first` and the next two, a color and shape a person."""
    colors = len(style.PALETTE)
    traces = [
        cloud.trace(
            points[np.array(labels) == name],
            name=style.label(name),
            mode="markers",
            marker={
                "size": 4,
                "color": style.PALETTE[index % colors],
                "symbol": SYMBOLS[index // colors % len(SYMBOLS)],
            },
        )
        for index, name in enumerate(dict.fromkeys(labels))
    ]
    axes = [f"Eigenface {first + step}" for step in range(3)]
    return cloud.space(traces, axes, ranges=None, height=520)
