"""Walk through face space, see it in 3D, test it on new faces, and download it."""

import io
from functools import partial

import numpy as np
import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces
from visrec.ui.kit import settings, show
from visrec.ui.labs.eigenfaces import plots
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.plots import levels
from visrec.ui.labs.faces.work import coefficients, face_space
from visrec.ui.server.cache import cached

WALKED = 6


def walk(train: Collection) -> None:
    space = face_space(train).first(WALKED)
    picture, sliders, legend = st.columns([2, 2, 3], gap="medium")
    with sliders:
        st.markdown("Start at the mean face and move along each eigenface, in standard deviations.")
        amounts = [
            settings.slider(
                f"Eigenface {k}", -3.0, 3.0, 0.0, key=f"walk-{k}", step=0.25, belongs_to=face_set()
            )
            for k in range(1, space.rank + 1)
        ]
    with picture:
        face = space.reconstruct(np.array(amounts) * _deviations(train))
        show.picture(levels(face), "The face at this point", crisp=True)
    with legend:
        show.picture(_walk_sheet(train), "Left to right: eigenface 1, 2… at +3 (top), 0 and −3")


def _deviations(train: Collection) -> Floats:
    return coefficients(train, train)[:, :WALKED].std(axis=0)


@cached("Drawing")
def _walk_sheet(train: Collection) -> bytes:
    moves = np.diag(_deviations(train))
    faces = face_space(train).reconstruct(np.vstack([3 * moves, 0 * moves, -3 * moves]))
    return show.encode(plots.sheet(list(levels(faces)), len(moves), 700), crisp=True)


def in_3d(collection: Collection) -> None:
    rank, people = face_space(collection.train).rank, len(collection.classes)
    if rank < 3:
        raise InputError("A 3D plot needs three eigenfaces, so four different faces. Add more.")
    side, chart = st.columns([1, 3], gap="medium")
    with side:
        st.markdown(
            "Each point is a face, placed by three of its coefficients. Where one person's points "
            "stay together, the nearest face names them. Drag to turn."
        )
        first = settings.slider(
            "First axis", 1, min(rank - 2, 20), 1, key="first-axis", belongs_to=face_set()
        )
        shown = settings.slider(
            "People", 1, min(people, 40), 10, key="people", belongs_to=face_set()
        )
    with chart:
        figure = show.drawn(plots.face_space_figure, collection, first, shown)
        show.chart(figure, key="face-space", alt="Faces in face space")


def evaluate(collection: Collection) -> None:
    if not collection.test:
        raise InputError("There are no test faces. Give a person a second, different picture.")
    side, chart = st.columns([1, 3], gap="medium")
    side.markdown(
        "Eigenfaces are made to fit the training faces, and enough of them rebuild those exactly. "
        "The test faces show how well face space holds faces that it has not seen."
    )
    with chart:
        figure = show.drawn(plots.held_out_figure, collection)
        show.chart(figure, key="held-out", alt="Error of rebuilt faces by r")


def downloads(collection: Collection, rank: int) -> None:
    space = face_space(collection.train).first(rank)
    features = coefficients(collection.train, collection)[:, :rank]
    curves = plots.curves(face_space(collection.train))
    st.caption(f"Eigenfaces and features for r = {rank}; curves for every r.")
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
