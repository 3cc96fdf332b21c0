"""The lecture: from faces as rows to a face built up from eigenfaces, and where that fails."""

from itertools import islice

import numpy as np
import streamlit as st

from visrec.core.pca import PCA, fit_pca, principal_axes, truncation_errors
from visrec.data.arrays import resize, shrink
from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import Eigenfaces, face_rows, gray_face
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.ui.kit import page, show, viewer
from visrec.ui.labs.eigenfaces import plots
from visrec.ui.labs.faces import work
from visrec.ui.labs.faces.plots import LIVE_SIDE, building_up, figures, levels, signed, under
from visrec.ui.labs.faces.work import face_space
from visrec.ui.server.cache import cached

BUILT_FROM = 40  # eigenfaces that the player adds
ROWS_SHOWN = 40


def steps(train: Collection, face: Collection) -> None:
    height, width = face_space(train).shape
    text = (
        f"Each of these faces is {width} × {height} = {height * width:,} gray levels. But faces "
        "are much alike. Could a few dozen numbers describe one almost as well?"
    )
    with page.step("The problem", text):
        show.picture(_sample_sheet(train), "Some of the training faces")
    _find_the_eigenfaces(train, face)
    _build_a_face(train, face)
    _choose_r(train)
    text = (
        "Eigenfaces compare pixel with pixel, so they only fit faces that are framed like the "
        "training faces. Move a face aside or turn it over, and even all of them together "
        "rebuild it badly. Under each face is its rebuilt copy, with the error in gray levels."
    )
    with page.step("Where it fails", text):
        st.html(_failures(train, face))


def _find_the_eigenfaces(train: Collection, face: Collection) -> None:
    height, width = face_space(train).shape
    text = (
        "Lay a face's lines of pixels end to end, and it is one long row of numbers. The "
        f"{len(train):,} training faces make a matrix $X$ of {len(train):,} rows and "
        f"{height * width:,} columns."
    )
    with page.step("1. Faces as rows", text, source=face_rows):
        show.picture(_matrix(train), "The first rows of X, squeezed to fit: each stripe is a face")
    text = (
        "The mean face $\\mu$ is what all faces have in common. Subtract it from every row, and "
        "the matrix $A$ holds only how each face differs."
    )
    with page.step("2. Subtract the mean", text, r"A = X - \mu"):
        st.html(_subtraction(train, face))
    text = (
        "The singular value decomposition of $A$ finds the directions in which faces differ most: "
        "the rows of $V^T$. Each has a number for every pixel, so it can be drawn. These pictures "
        "are the eigenfaces."
    )
    with page.step("3. The eigenfaces", text, r"A = U \Sigma V^T", (fit_pca, principal_axes)):
        caption = "The most important first. White is positive, black negative and gray zero."
        show.picture(plots.eigenface_sheet(train, 24, 8), caption)


def _build_a_face(train: Collection, face: Collection) -> None:
    text = (
        "A face $x$ is the mean face plus some amount $w_k$ of each eigenface $v_k$. These "
        "amounts are its coefficients, $w_k = v_k \\cdot (x - \\mu)$. Press play to add one "
        "eigenface at a time."
    )
    formula = r"x \approx \mu + w_1 v_1 + \dots + w_r v_r"
    with page.step("4. Build up a face", text, formula, (Eigenfaces.project, PCA.project)):
        views = _building(train, face)
        for cell, (key, (picture, words)) in zip(show.row(3, 90), views.items(), strict=True):
            with cell:
                viewer.view(picture, key=f"build-{key}", alt=f"Building up a face: the {key}")
                viewer.view(words, key=f"build-{key}-words")
        count = min(face_space(train).rank, BUILT_FROM) + 1
        viewer.player("build", count, "Eigenfaces added", seconds=0.4 * count)


def _choose_r(train: Collection) -> None:
    text = (
        "The singular value $\\sigma_k$ says how much the faces vary along eigenface $k$. A few "
        "are large, and the rest are small. So the first $r$ eigenfaces explain most of the "
        "variance: this share."
    )
    formula = r"\frac{\sigma_1^2 + \dots + \sigma_r^2}{\sigma_1^2 + \sigma_2^2 + \dots}"
    source = Eigenfaces.variance_explained
    spectrum, error = _readouts(train)
    with page.step("5. How many are needed?", text, formula, source, controls=["r"]):
        viewer.view(spectrum, key="spectrum")
        names = "Singular value", "Variance explained"
        for cell, name in zip(show.row(2, 150), names, strict=True):
            with cell:
                _chart(train, name)
    text = (
        "Rebuild every training face from $r$ eigenfaces, and call the result $A_r$. Its Frobenius "
        "error is the root of all squared pixel errors added up. No matrix of rank $r$ has a "
        "smaller one."
    )
    formula = r"\|A - A_r\|_F = \sqrt{\textstyle\sum_{k>r} \sigma_k^2}"
    sources = Eigenfaces.approximation_errors, truncation_errors
    with page.step("6. The rank-r error", text, formula, sources, controls=["r"]):
        viewer.view(error, key="error")
        _chart(train, "Frobenius error")


def _chart(train: Collection, name: str) -> None:
    figure, moves = plots.curve_chart(train, name)
    show.chart(figure, key=name, alt=f"{name} against r", moves=moves)


@cached("Drawing")
def _readouts(train: Collection) -> tuple[Layer, Layer]:
    spectrum, errors = [], []
    curves = zip(*plots.curves(face_space(train)).values(), strict=True)
    for rank, (value, share, error) in enumerate(curves, 1):
        words = {f"singular value {rank}": f"{value:,.0f}", "variance explained": f"{share:.1%}"}
        spectrum.append(figures(words))
        errors.append(figures({f"Frobenius error at r = {rank}": f"{error:,.2f}"}))
    return layers.frames("r", spectrum), layers.frames("r", errors)


@cached("Drawing")
def _building(train: Collection, face: Collection) -> dict[str, tuple[Layer, Layer]]:
    """The term just added, the sum so far and the face, each with the words under it."""
    space = face_space(train).first(BUILT_FROM)
    weights = work.coefficients(train, face)[0, : space.rank]
    terms = [levels(space.mean_face), *plots.eigenface_pictures(space)]
    sums = [space.mean_face, *islice(work.rebuilt(train, face), space.rank)]
    added = ["Start with the mean"]
    added += [f"Add {weight:z,.0f} × eigenface {k}" for k, weight in enumerate(weights, 1)]
    return {
        "term": (
            layers.pictures("build", [shrink(term, LIVE_SIDE) for term in terms]),
            layers.frames("build", map(under, added)),
        ),
        "sum": (
            building_up("build", sums),
            layers.frames("build", (under(f"The sum at r = {k}") for k in range(len(sums)))),
        ),
        "goal": (
            layers.picture(gray_face(face.images[0], space.shape), crisp=True),
            layers.frames("", [under("The face")]),
        ),
    }


@cached("Drawing")
def _sample_sheet(train: Collection) -> bytes:
    images = train.images[:: max(1, len(train) // 18)][:18]
    faces = [gray_face(image, face_space(train).shape) for image in images]
    return show.encode(plots.sheet(faces, 6), crisp=True)


@cached("Drawing")
def _matrix(train: Collection) -> bytes:
    rows = face_rows(train.images[:ROWS_SHOWN], face_space(train).shape)
    return show.encode(resize(rows, len(rows), 1000).repeat(320 // len(rows), axis=0))


@cached("Drawing")
def _subtraction(train: Collection, face: Collection) -> str:
    space = face_space(train)
    original = gray_face(face.images[0], space.shape)
    pictures = {
        "The face": original,
        "minus the mean face": levels(space.mean_face),
        "leaves this (gray is zero)": signed(original - space.mean_face),
    }
    return strip(pictures, crisp=True)


@cached("Drawing")
def _failures(train: Collection, face: Collection) -> str:
    """Each version of the face beside what all the eigenfaces make of it."""
    space = face_space(train)
    original, aside = gray_face(face.images[0], space.shape), space.shape[1] // 6
    versions = {
        "As it is": original,
        "Moved aside": np.pad(original, ((0, 0), (aside, 0)), "edge")[:, : space.shape[1]],
        "Upside down": original[::-1],
    }
    pictures = {}
    for name, version in versions.items():
        rebuilt = levels(space.reconstruct(space.project([version])[0]))
        error = space.reconstruction_errors([version])[-1]
        words = f"{name}: error {error:.1f}"
        pictures[words] = np.vstack([version, rebuilt])
    return strip(pictures, crisp=True)
