"""What the eigenfaces lab shows."""

import io
from functools import partial

import numpy as np
import streamlit as st

from visrec.core.pca import fit_pca
from visrec.data import exports
from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.eigenfaces import Eigenfaces, face_rows, gray_face
from visrec.plots.gallery import strip
from visrec.ui.kit import page, settings, show
from visrec.ui.labs.faces import plots
from visrec.ui.labs.faces.work import coefficients, face_space
from visrec.ui.server.cache import cached

WALKED = 6
IN_GRID = 32
CURVES = {
    "Singular value": "",
    "Variance explained": ".0%",
    "Frobenius error": "",
}


def result(train: Collection, face: Collection, rank: int) -> None:
    space = face_space(train)
    original = gray_face(face.images[0], space.shape)
    rebuilt = space.reconstruct(coefficients(train, face)[0, :rank])
    pictures = {
        "The face": original,
        f"Rebuilt with r = {rank}": plots.levels(rebuilt),
        "What is missing": plots.signed(original - rebuilt, 128),
        "The mean face": plots.levels(space.mean_face),
    }
    st.html(strip(pictures, crisp=True))
    error = np.sqrt(np.mean((original - rebuilt) ** 2))
    st.markdown(
        f"**{rank} of {original.size:,} numbers** rebuild this face to within **{error:.1f}** gray "
        f"levels (root mean square), and keep **{space.variance_explained()[rank - 1]:.1%}** of "
        "the training faces' variance."
    )
    show.picture(_eigenface_sheet(train, 10, 10), "The first eigenfaces")


def steps(train: Collection, face: Collection) -> None:
    space = face_space(train)
    height, width = space.shape
    text = (
        f"Each of the {len(train):,} training faces is {width} × {height} gray levels. Unrolled, "
        f"it is one row of the {len(train):,} × {height * width:,} matrix $X$."
    )
    with page.step("1. Faces as rows", text, source=face_rows):
        show.picture(_sample_sheet(train), "Some of the training faces")
    text = "Subtract the training mean from every face, test faces too. Middle gray is zero."
    with page.step("2. Subtract the mean", text, r"A = X - \mu"):
        show.picture(_subtraction(train, face), "A face, the mean face, and their difference")
    text = "The rows of $V^T$ are the eigenfaces: the directions in which faces differ most."
    with page.step("3. The eigenfaces", text, r"A = U \Sigma V^T", fit_pca):
        show.picture(_eigenface_sheet(train, IN_GRID, 8), "In reading order, contrast stretched")
    text = "A few large singular values, then a long tail. Their squares share out the variance."
    formula = r"\frac{\sigma_1^2 + \dots + \sigma_r^2}{\sigma_1^2 + \sigma_2^2 + \dots}"
    with page.step("4. The spectrum", text, formula, Eigenfaces.variance_explained):
        for cell, name in zip(show.row(2, 260), list(CURVES)[:2], strict=True):
            with cell:
                show.chart(_curve_figure(train, name), key=name, alt=f"{name} against r")
    text = "No matrix of rank $r$ is closer to $A$ than the one made of the first $r$ eigenfaces."
    formula = r"\|A - A_r\|_F = \sqrt{\textstyle\sum_{k>r} \sigma_k^2}"
    with page.step("5. The rank-r error", text, formula, Eigenfaces.approximation_errors):
        show.chart(_curve_figure(train, "Frobenius error"), key="errors", alt="Error against r")
        errors = space.approximation_errors()
        ranks = [rank for rank in (1, 10, 50, 100, 200) if rank <= space.rank]
        st.caption(" · ".join(f"r = {rank}: {errors[rank - 1]:,.2f}" for rank in ranks))


def walk(train: Collection) -> None:
    space = face_space(train).first(WALKED)
    picture, sliders, legend = st.columns([2, 2, 3], gap="medium")
    with sliders:
        st.markdown("Start at the mean face and move along each eigenface, in standard deviations.")
        amounts = [
            settings.slider(f"Eigenface {k}", -3.0, 3.0, 0.0, key=f"walk-{k}", step=0.25)
            for k in range(1, space.rank + 1)
        ]
    with picture:
        face = space.reconstruct(np.array(amounts) * _deviations(train))
        show.picture(plots.levels(face), "The face at this point", crisp=True)
    with legend:
        show.picture(_walk_sheet(train), "Left to right: eigenface 1, 2… at +3 (top), 0 and −3")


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
        first = settings.slider("First axis", 1, min(rank - 2, 20), 1, key="first-axis")
        shown = settings.slider("People", 1, min(people, 40), 10, key="people")
    with chart:
        show.chart(
            _figure_3d(collection, first, shown), key="face-space", alt="Faces in face space"
        )


def evaluate(collection: Collection) -> None:
    if not collection.test:
        raise InputError("There are no test faces. Give a person a second, different picture.")
    side, chart = st.columns([1, 3], gap="medium")
    side.markdown(
        "Eigenfaces are made to fit the training faces, and enough of them rebuild those exactly. "
        "The test faces show how well face space holds faces that it has not seen."
    )
    with chart:
        show.chart(_held_out_figure(collection), key="held-out", alt="Error of rebuilt faces by r")


def downloads(collection: Collection, rank: int) -> None:
    space = face_space(collection.train).first(rank)
    features = coefficients(collection.train, collection)[:, :rank]
    curves = _curves(face_space(collection.train))
    st.caption(f"Eigenfaces and features for r = {rank}; curves for every r.")
    with st.container(horizontal=True):
        show.download("Eigenfaces (zip)", partial(_eigenfaces_zip, space), "eigenfaces.zip")
        show.download(
            "Features (CSV)", partial(_features_csv, collection, features), "features.csv"
        )
        ranks = range(1, len(curves["Singular value"]) + 1)
        table = [["r", *curves], *zip(ranks, *curves.values(), strict=True)]
        show.download("Curves (CSV)", partial(exports.csv_table, table), "curves.csv")


def _curves(space: Eigenfaces) -> dict[str, Floats]:
    values = space.singular_values, space.variance_explained(), space.approximation_errors()
    return dict(zip(CURVES, values, strict=True))


def _deviations(train: Collection) -> Floats:
    return coefficients(train, train)[:, :WALKED].std(axis=0)


def _pictures(space: Eigenfaces) -> list[Image]:
    return [plots.signed(row.reshape(space.shape)) for row in space.components]


def _eigenfaces_zip(space: Eigenfaces) -> bytes:
    arrays = io.BytesIO()
    components = space.components.reshape(-1, *space.shape)
    np.savez(arrays, mean=space.mean_face, eigenfaces=components, values=space.singular_values)
    files = [("mean.png", exports.png(plots.levels(space.mean_face)))]
    files += [(f"{k:03}.png", exports.png(face)) for k, face in enumerate(_pictures(space), 1)]
    return exports.zip_archive([*files, ("eigenfaces.npz", arrays.getvalue())])


def _features_csv(collection: Collection, features: Floats) -> bytes:
    header = ["file", "person", "side", *(f"w{k + 1}" for k in range(features.shape[1]))]
    rows = (
        [item.name, item.label, "test" if item.is_test else "train", *row]
        for item, row in zip(collection.items, features.tolist(), strict=True)
    )
    return exports.csv_table([header, *rows])


@cached("Drawing")
def _eigenface_sheet(train: Collection, count: int, columns: int) -> bytes:
    return show.encode(plots.sheet(_pictures(face_space(train).first(count)), columns), crisp=True)


@cached("Drawing")
def _sample_sheet(train: Collection) -> bytes:
    images = train.images[:: max(1, len(train) // 20)][:20]
    faces = [gray_face(image, face_space(train).shape) for image in images]
    return show.encode(plots.sheet(faces, 10), crisp=True)


@cached("Drawing")
def _subtraction(train: Collection, face: Collection) -> bytes:
    space = face_space(train)
    original = gray_face(face.images[0], space.shape)
    faces = [original, plots.levels(space.mean_face), plots.signed(original - space.mean_face)]
    return show.encode(plots.sheet(faces, 3), crisp=True)


@cached("Drawing")
def _walk_sheet(train: Collection) -> bytes:
    moves = np.diag(_deviations(train))
    faces = face_space(train).reconstruct(np.vstack([3 * moves, 0 * moves, -3 * moves]))
    return show.encode(plots.sheet(list(plots.levels(faces)), len(moves), 700), crisp=True)


@cached("Drawing")
def _curve_figure(train: Collection, name: str) -> str:
    return plots.against_rank(
        {name: _curves(face_space(train))[name]}, name, CURVES[name]
    ).to_json()


@cached("Drawing")
def _figure_3d(collection: Collection, first: int, people: int) -> str:
    shown = np.isin(collection.labels, collection.classes[:people])
    points = coefficients(collection.train, collection)[shown, first - 1 : first + 2]
    return plots.face_space_figure(
        points, np.array(collection.labels)[shown].tolist(), first
    ).to_json()


@cached("Rebuilding the faces")
def _held_out_figure(collection: Collection) -> str:
    sides = {"Training faces": collection.train, "Test faces": collection.test}
    space = face_space(collection.train)
    curves = {name: space.reconstruction_errors(side.images) for name, side in sides.items()}
    return plots.against_rank(curves, "Error a pixel (gray levels)").to_json()
