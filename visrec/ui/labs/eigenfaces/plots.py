"""Sheets of faces, curves against r, and face space in two and three dimensions."""

from collections.abc import Sequence
from html import escape
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from visrec.data.arrays import Floats, Image, shrink
from visrec.data.collection.items import Collection
from visrec.data.exports import data_url, jpeg
from visrec.faces.eigenfaces import Eigenfaces
from visrec.plots import cloud, style
from visrec.plots.layers import Layer
from visrec.ui.kit import show
from visrec.ui.labs.faces.plots import against_rank, signed, with_line
from visrec.ui.labs.faces.work import coefficients, face_space, reconstruction_errors
from visrec.ui.server.cache import cached

SYMBOLS = ("circle", "diamond", "square", "cross", "x")
MAP_FACES, MAP_SIDE = 400, 72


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


@cached("Drawing")
def curve_chart(train: Collection, name: str) -> tuple[str, list[Layer]]:
    values, y_format = curves(face_space(train))[name], ".0%" * (name == "Variance explained")
    return with_line(against_rank({name: values}, name, y_format), "r", range(1, len(values) + 1))


@cached("Drawing")
def held_out_chart(collection: Collection) -> tuple[str, list[Layer]]:
    sides = {"Training faces": collection.train, "Test faces": collection.test}
    errors = {name: reconstruction_errors(collection.train, side) for name, side in sides.items()}
    figure = against_rank(errors, "Error per pixel (gray levels)")
    return with_line(figure, "r", range(1, len(errors["Test faces"]) + 1))


@cached("Drawing")
def face_map(collection: Collection, first: int, people: int) -> str:
    """HTML of the faces themselves, each placed by coefficient number `first` and the next."""
    points = coefficients(collection.train, collection)[:, first - 1 : first + 1]
    places = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    labels, tags = np.array(collection.labels), ""
    for name, color in zip(collection.classes[:people], cycle(style.PALETTE)):
        for row in np.flatnonzero(labels == name)[: MAP_FACES // people]:
            (x, y), file = places[row], jpeg(shrink(collection.items[row].image, MAP_SIDE), 70)
            look = f"left: {x:.1%}; bottom: {y:.1%}; border-color: {color}"
            tags += f'<span style="{look}"><img alt="" src="{data_url(file)}">'
            tags += f"<b>{escape(name)}</b></span>"
    axes = f"<i>↑ Eigenface {first + 1}</i><i>Eigenface {first} →</i>"
    return f'<div class="face-map"><div>{tags}</div>{axes}</div>'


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
