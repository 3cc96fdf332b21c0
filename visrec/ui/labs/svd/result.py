"""The top of the page: a matrix and a photo at rank k, or two classes and their rules."""

import numpy as np
import streamlit as st

from visrec import svd
from visrec.ui.kit import show
from visrec.ui.labs.svd import plots, work
from visrec.ui.labs.svd.inputs import RANKS
from visrec.ui.pickers.photos import Photo


def matrix(text: str, k: int) -> None:
    found = work.decompose(text)
    k = min(k, found.rank)
    panels = {
        f"M, of rank {found.rank}": found.matrix,
        f"The closest of rank {k}": found.approximation(k),
        f"The difference: error {found.errors[k]:.6g}": found.residual(k),
    }
    st.html(plots.heatmaps(panels, limit=float(np.abs(found.matrix).max())))


def compressed(photo: Photo, k: int) -> None:
    found = work.compress(photo)
    k = min(k, found.max_rank)
    pictures, right = st.columns([2, 1])
    with pictures:
        left, middle = show.row(2)
    with left:
        show.picture(
            work.picture(photo, None), f"Three {found.shape[0]} × {found.shape[1]} matrices"
        )
    with middle:
        show.picture(work.picture(photo, k), caption(found, k))
    with right:
        stops = sorted({min(rank, found.max_rank) for rank in RANKS})
        st.html(plots.trade_off(found.errors, found.storage, stops, k))


def caption(found: svd.Compression, k: int) -> str:
    return f"Rank {k}: error {found.errors[k]:.1%}, storage {found.storage[k]:.1%}"


def lda(found: svd.TwoClasses) -> None:
    left, right = show.row(2, min_width=320)
    with left:
        st.markdown(f"The directions are **{found.pca.angle_to(found.fisher):.0f}° apart**.")
        st.html(plots.directions_plane(found))
        st.caption("PCA follows the most variance. Fisher keeps the classes apart.")
    with right:
        gap = f"are {found.boundary_gap:.3f} apart" if found.boundary_gap > 1e-9 else "coincide"
        st.markdown(f"The boundaries **{gap}**.")
        st.html(plots.boundaries_plane(found))
        st.caption("They are always parallel, and part when the classes differ in size.")
