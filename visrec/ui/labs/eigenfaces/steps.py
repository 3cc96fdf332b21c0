"""From faces as rows to the error of a rank-r approximation."""

import streamlit as st

from visrec.core.pca import fit_pca, principal_axes, truncation_errors
from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import Eigenfaces, face_rows, gray_face
from visrec.ui.kit import page, show
from visrec.ui.labs.eigenfaces import plots
from visrec.ui.labs.faces.plots import levels, signed
from visrec.ui.labs.faces.work import face_space
from visrec.ui.server.cache import cached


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
    with page.step("3. The eigenfaces", text, r"A = U \Sigma V^T", (fit_pca, principal_axes)):
        show.picture(plots.eigenface_sheet(train, 32, 8), "In reading order, contrast stretched")
    text = "A few large singular values, then a long tail. Their squares share out the variance."
    formula = r"\frac{\sigma_1^2 + \dots + \sigma_r^2}{\sigma_1^2 + \sigma_2^2 + \dots}"
    with page.step("4. The spectrum", text, formula, Eigenfaces.variance_explained):
        names = "Singular value", "Variance explained"
        for cell, name in zip(show.row(2, 260), names, strict=True):
            with cell:
                show.chart(
                    show.drawn(plots.curve_figure, train, name), key=name, alt=f"{name} against r"
                )
    text = "No matrix of rank $r$ is closer to $A$ than the one made of the first $r$ eigenfaces."
    formula = r"\|A - A_r\|_F = \sqrt{\textstyle\sum_{k>r} \sigma_k^2}"
    source = Eigenfaces.approximation_errors, truncation_errors
    with page.step("5. The rank-r error", text, formula, source):
        figure = show.drawn(plots.curve_figure, train, "Frobenius error")
        show.chart(figure, key="errors", alt="Error against r")
        errors = space.approximation_errors()
        ranks = [rank for rank in (1, 10, 50, 100, 200) if rank <= space.rank]
        st.caption(" · ".join(f"r = {rank}: {errors[rank - 1]:,.2f}" for rank in ranks))


@cached("Drawing")
def _sample_sheet(train: Collection) -> bytes:
    images = train.images[:: max(1, len(train) // 20)][:20]
    faces = [gray_face(image, face_space(train).shape) for image in images]
    return show.encode(plots.sheet(faces, 10), crisp=True)


@cached("Drawing")
def _subtraction(train: Collection, face: Collection) -> bytes:
    space = face_space(train)
    original = gray_face(face.images[0], space.shape)
    faces = [original, levels(space.mean_face), signed(original - space.mean_face)]
    return show.encode(plots.sheet(faces, 3), crisp=True)
