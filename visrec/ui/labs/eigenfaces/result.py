"""One face, rebuilt from its first r coefficients while the slider moves."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import gray_face
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.ui.kit import show, viewer
from visrec.ui.labs.faces import work
from visrec.ui.labs.faces.inputs import pick_rank
from visrec.ui.labs.faces.plots import building_up, figures, under
from visrec.ui.server.cache import cached

MIDDLE_GRAY = 128


def show_result(train: Collection, face: Collection) -> int:
    """Returns r, whose slider stands under the pictures."""
    work.face_space(train)  # a set without eigenfaces ends the page here
    cells = show.row(3, 90)
    rank = pick_rank(train)
    original, rebuilt, missing, numbers = _layers(train, face)
    views = {
        "original": (original, "The face"),
        "rebuilt": (rebuilt, "Rebuilt from r eigenfaces"),
        "missing": (missing, "What is still missing"),
    }
    for cell, (key, (layer, words)) in zip(cells, views.items(), strict=True):
        with cell:
            viewer.view(layer, key=key, alt=words)
            st.html(under(words))
    viewer.view(numbers, key="numbers")
    return rank


@cached("Rebuilding the face")
def _layers(train: Collection, face: Collection) -> tuple[Layer, Layer, Layer, Layer]:
    space = work.face_space(train)
    original = gray_face(face.images[0], space.shape)
    missing = (original - each + MIDDLE_GRAY for each in work.rebuilt(train, face))
    errors, shares = work.reconstruction_errors(train, face), space.variance_explained()
    numbers = (
        {
            f"numbers in place of {original.size:,} pixels": f"{rank}",
            "gray levels of error (root mean square)": f"{error:.1f}",
            "of the training faces' variance is kept": f"{share:.1%}",
        }
        for rank, (error, share) in enumerate(zip(errors, shares, strict=True), 1)
    )
    return (
        layers.picture(original, crisp=True),
        building_up("r", work.rebuilt(train, face), grain=1),
        building_up("r", missing),
        layers.frames("r", map(figures, numbers)),
    )
