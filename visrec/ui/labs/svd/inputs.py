"""The controls of the SVD and LDA page."""

import streamlit as st

from visrec import svd
from visrec.ui.kit import settings
from visrec.ui.labs.svd.work import Clouds
from visrec.ui.server import workspace

SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Rocket": "sky/rocket.jpg",
    "Sunset": "sky/sunset.jpg",
}
RANKS = (*range(13), 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300)  # the slider's stops
EXAMPLES = {
    "The 5 × 3 example": "\n".join("{} {:2} {:2}".format(*row) for row in svd.EXAMPLE),
    "Rank 1": "1 2 3\n2 4 6\n3 6 9",
    "Repeated eigenvalues": " 2 -1 -1\n-1  2 -1\n-1 -1  2",
    "Nearly singular": "1 1\n1 1.000000001",
    "Zero": "0 0 0\n0 0 0",
}


def pick_matrix() -> str:
    default = next(iter(EXAMPLES.values()))
    text = settings.text(
        "Matrix M",
        default,
        height=160,
        help="Up to 12 × 12, a row a line. Or paste cells from a spreadsheet, [[1, 2], [3, 4]] "
        "from NumPy or [1 2; 3 4] from MATLAB. Ctrl+Enter or a click elsewhere applies it.",
        key="svd-matrix",
    )
    st.menu_button(
        "Load an example", list(EXAMPLES), key="example", width="stretch", on_click=_load
    )
    return text


def pick_clouds() -> Clouds:
    sizes = (
        settings.slider("Points in class 0", 5, 500, 100, key="lda-size-0", step=5),
        settings.slider("Points in class 1", 5, 500, 100, key="lda-size-1", step=5),
    )
    spread = settings.slider("Spread", 0.2, 3.0, 1.5, key="lda-spread", step=0.1)
    correlation = settings.slider("Correlation", -0.95, 0.95, 0.85, key="lda-rho", step=0.05)
    return sizes, spread, correlation


def _load() -> None:
    workspace.current().choose("svd-matrix", EXAMPLES[st.session_state["example"]])
