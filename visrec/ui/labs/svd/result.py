"""The top of the page: a matrix and a photo at rank k, or two classes and their rules."""

import streamlit as st

from visrec.ui.kit import settings, show, viewer
from visrec.ui.labs.svd import views
from visrec.ui.labs.svd.work import Clouds
from visrec.ui.pickers.photos import Photo


def matrix(text: str) -> None:
    viewer.view(views.matrix(text), key="matrix")
    settings.again_on_a_phone("svd-k")


def compressed(photo: Photo) -> None:
    original, rebuilt, figures = views.photo_by_rank(photo)
    left, middle, right = show.row(3)
    with left:
        viewer.view(original, key="original", alt="The photo")
        st.caption("Red, green and blue: three matrices.")
    with middle:
        viewer.view(rebuilt, key="rebuilt", alt="The photo at rank k")
        st.caption("Each of them at rank k.")
    with right:
        viewer.view(figures, key="trade-off")


def lda(clouds: Clouds) -> None:
    sizes, spread, correlation = clouds
    left, right = show.row(2, min_width=300)
    with left:
        viewer.view(views.directions(sizes, spread, viewer.stops("lda-rho")), key="directions")
        st.caption(
            "PCA follows the widest spread. Fisher's direction keeps the classes apart. "
            "Drag Correlation."
        )
        settings.again_on_a_phone("lda-rho")
    with right:
        viewer.view(views.boundaries(sizes[0], spread, correlation), key="boundaries")
        st.caption("They part when the classes differ in size. Drag Points in class 1.")
