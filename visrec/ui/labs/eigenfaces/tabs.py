"""Walk through face space, see the faces in it, test it on new faces, and download it."""

import io
from functools import partial

import numpy as np
import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Floats, shrink
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.eigenfaces import MAX_SIDE, Eigenfaces
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.ui.kit import settings, show, viewer
from visrec.ui.labs.eigenfaces import plots
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.plots import figures, levels
from visrec.ui.labs.faces.work import coefficients, face_space, reconstruction_errors
from visrec.ui.server.cache import cached

WALKED = 6


def walk(train: Collection) -> None:
    st.markdown(
        "Start at the mean face, and add some of each eigenface. The amounts are in standard "
        "deviations of the training faces: most real faces lie between −2 and 2."
    )
    left, legend = st.columns([3, 2], gap="medium")
    with left:
        picture, sliders = show.row(2, 130)
    with sliders:
        dials = [f"walk-{k + 1}" for k in range(min(face_space(train).rank, WALKED))]
        for k, dial in enumerate(dials, 1):
            settings.slider(
                f"Eigenface {k}", -3.0, 3.0, 0.0, key=dial, step=0.1, belongs_to=face_set()
            )
    with picture:
        layer = _walker(train, dials, viewer.stops(dials[0]))
        viewer.view(layer, key="walk", alt="The face at this point of face space")
    with legend:
        caption = "A column for each eigenface, at +3 (top), 0 and −3 (bottom)"
        show.picture(_walk_sheet(train), caption)


def _deviations(train: Collection) -> Floats:
    return coefficients(train, train)[:, :WALKED].std(axis=0)


@cached("Drawing")
def _walker(train: Collection, dials: list[str], amounts: tuple[float, ...]) -> Layer:
    space, moves = face_space(train), np.diag(_deviations(train))
    weights = {dial: np.outer(amounts, move) for dial, move in zip(dials, moves, strict=True)}
    basis = [shrink(row.reshape(space.shape), MAX_SIDE) for row in space.components[: len(dials)]]
    return layers.weighted_sum(shrink(space.mean_face, MAX_SIDE), np.array(basis), weights)


@cached("Drawing")
def _walk_sheet(train: Collection) -> bytes:
    moves = np.diag(_deviations(train))
    faces = face_space(train).reconstruct(np.vstack([3 * moves, 0 * moves, -3 * moves]))
    return show.encode(plots.sheet(list(levels(faces)), len(moves), 700), crisp=True)


def places(collection: Collection) -> None:
    rank, people = face_space(collection.train).rank, len(collection.classes)
    if rank < 3:
        raise InputError("This plot needs three eigenfaces, so four different faces. Add more.")
    side, chart = st.columns([1, 3], gap="medium")
    with side:
        st.markdown(
            "Each face is placed by its amounts of two eigenfaces, and framed in its person's "
            "color. Where one person's faces stay together, the nearest face gives the right name. "
            "Point at a face to enlarge it."
        )
        view = settings.choice("Show", ["Faces", "Points in 3D"], key="space")
        first = settings.slider(
            "First eigenface", 1, min(rank - 2, 20), 1, key="first-axis", belongs_to=face_set()
        )
        shown = settings.slider(
            "People", 1, min(people, 40), 8, key="people", belongs_to=face_set()
        )
    with chart:
        if view == "Faces":
            st.html(plots.face_map(collection, first, shown))
        else:
            figure = show.drawn(plots.face_space_figure, collection, first, shown)
            show.chart(figure, key="face-space", alt="Faces in face space")


def evaluate(collection: Collection) -> None:
    if not collection.test:
        raise InputError("There are no test faces. Give a person a second, different picture.")
    side, chart = st.columns([1, 3], gap="medium")
    with side:
        st.markdown(
            "Eigenfaces are made to fit the training faces, and enough of them rebuild those "
            "exactly. The test faces show how well they rebuild faces that they have not seen."
        )
        settings.again("r")
    with chart:
        viewer.view(_errors(collection), key="held-out-errors")
        figure, moves = plots.held_out_chart(collection)
        show.chart(figure, key="held-out", alt="Error of rebuilt faces by r", moves=moves)


@cached("Drawing")
def _errors(collection: Collection) -> Layer:
    train = collection.train
    columns = {
        "train": reconstruction_errors(train, train),
        "test": reconstruction_errors(train, collection.test),
    }
    words = {
        "gray levels of error in training faces": "{train:.1f}",
        "gray levels of error in test faces": "{test:.1f}",
    }
    return layers.readout("r", figures(words), columns)


def downloads(collection: Collection, rank: int) -> None:
    space = face_space(collection.train).first(rank)
    features = coefficients(collection.train, collection)[:, :rank]
    curves = plots.curves(face_space(collection.train))
    st.caption(f"The first {rank} eigenfaces, each face's {rank} coefficients, and the curves.")
    settings.again("r")
    with st.container(horizontal=True):
        show.download("Eigenfaces (zip)", partial(_eigenfaces_zip, space), "eigenfaces.zip")
        show.download(
            "Features (CSV)", partial(_features_csv, collection, features), "features.csv"
        )
        ranks = range(1, len(curves["Singular value"]) + 1)
        table = [["r", *curves], *zip(ranks, *curves.values(), strict=True)]
        show.download("Curves (CSV)", partial(exports.csv_table, table), "curves.csv")


def _eigenfaces_zip(space: Eigenfaces) -> list[tuple[str, bytes]]:
    arrays = io.BytesIO()
    components = space.components.reshape(-1, *space.shape)
    np.savez(arrays, mean=space.mean_face, eigenfaces=components, values=space.singular_values)
    files = [("mean.png", exports.png(levels(space.mean_face)))]
    files += [
        (f"{k:03}.png", exports.png(face))
        for k, face in enumerate(plots.eigenface_pictures(space), 1)
    ]
    return [*files, ("eigenfaces.npz", arrays.getvalue())]


def _features_csv(collection: Collection, features: Floats) -> bytes:
    header = ["file", "person", "side", *(f"w{k + 1}" for k in range(features.shape[1]))]
    rows = (
        [item.name, item.label, "test" if item.is_test else "train", *row]
        for item, row in zip(collection.items, features.tolist(), strict=True)
    )
    return exports.csv_table([header, *rows])
