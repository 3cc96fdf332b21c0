"""Sheets of faces, and face space in three dimensions."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import Eigenfaces
from visrec.plots import cloud, style
from visrec.ui.kit import show
from visrec.ui.labs.faces.plots import against_rank, signed
from visrec.ui.labs.faces.work import coefficients, face_space, reconstruction_errors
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
    pictures = eigenface_pictures(face_space(train).first(count))
    return show.encode(sheet(pictures, columns), crisp=True)


def curves(space: Eigenfaces) -> dict[str, Floats]:
    """Each curve's values for r = 1, 2..."""
    return {
        "Singular value": space.singular_values,
        "Variance explained": space.variance_explained(),
        "Frobenius error": space.approximation_errors(),
    }


def curve_figure(train: Collection, name: str) -> go.Figure:
    y_format = ".0%" if name == "Variance explained" else ""
    return against_rank({name: curves(face_space(train))[name]}, name, y_format)


def held_out_figure(collection: Collection) -> go.Figure:
    sides = {"Training faces": collection.train, "Test faces": collection.test}
    errors = {name: reconstruction_errors(collection.train, side) for name, side in sides.items()}
    return against_rank(errors, "Error a pixel (gray levels)")


def face_space_figure(collection: Collection, first: int, people: int) -> go.Figure:
    """Faces along eigenface number `first` and the next two, a color and shape a person."""
    points = coefficients(collection.train, collection)[:, first - 1 : first + 2]
    labels, colors = np.array(collection.labels), len(style.PALETTE)
    traces = [
        cloud.trace(
            points[labels == name],
            name=style.label(name),
            mode="markers",
            marker={
                "size": 4,
                "color": style.PALETTE[index % colors],
                "symbol": SYMBOLS[index // colors % len(SYMBOLS)],
            },
        )
        for index, name in enumerate(collection.classes[:people])
    ]
    axes = [f"Eigenface {first + step}" for step in range(3)]
    return cloud.space(traces, axes, ranges=None, height=520)
