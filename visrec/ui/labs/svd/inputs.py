"""The controls of the SVD and LDA page."""

import streamlit as st

from visrec import svd
from visrec.errors import InputError
from visrec.ui.kit import settings
from visrec.ui.labs.svd.work import RANKS, SIZES, Clouds, decompose
from visrec.ui.server import workspace

SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Rocket": "sky/rocket.jpg",
    "Sunset": "sky/sunset.jpg",
}
EXAMPLES = {
    "The 5 × 3 example": "\n".join("{} {:2} {:2}".format(*row) for row in svd.EXAMPLE),
    "Rank 1": "1 2 3\n2 4 6\n3 6 9",
    "Repeated eigenvalues": " 2 -1 -1\n-1  2 -1\n-1 -1  2",
    "Nearly singular": "1 1\n1 1.000000001",
    "Zero": "0 0 0\n0 0 0",
}


def pick_matrix_and_ranks() -> tuple[str, int, int]:
    """The sliders come first, to be beside their pictures. The matrix sets how far one goes."""
    sliders, text = st.container(gap="xsmall"), _pick_matrix()
    try:
        rank = decompose(text).rank
    except InputError:  # the result says what is wrong
        rank = 1
    with sliders:
        k = settings.slider("Rank k of the matrix", 0, rank, 1, key="svd-k")
        return text, k, settings.steps("Rank k of the photo", RANKS, 10, key="svd-photo-k")


def _pick_matrix() -> str:
    default = next(iter(EXAMPLES.values()))
    text = settings.text(
        "Matrix M",
        default,
        height="content",
        help="Up to 12 × 12, a row a line. Or paste cells from a spreadsheet, [[1, 2], [3, 4]] "
        "from NumPy or [1 2; 3 4] from MATLAB. Ctrl+Enter or a click elsewhere applies it.",
        key="svd-matrix",
    )
    st.menu_button(
        "Load an example", list(EXAMPLES), key="example", width="stretch", on_click=_load
    )
    return text


def pick_clouds() -> Clouds:
    hint = "How closely the two coordinates rise together. At 0 each class is round."
    rho = settings.slider("Correlation", -0.95, 0.95, 0.85, key="lda-rho", step=0.05, help=hint)
    size_1 = settings.steps("Points in class 1", SIZES, 100, key="lda-size-1")
    size_0 = settings.steps("Points in class 0", SIZES, 100, key="lda-size-0")
    spread = settings.slider("Spread of each class", 0.2, 3.0, 1.5, key="lda-spread", step=0.1)
    return (size_0, size_1), spread, rho


def _load() -> None:
    workspace.current().choose("svd-matrix", EXAMPLES[st.session_state["example"]])
