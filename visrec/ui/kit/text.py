"""Text for the page: users' words that stay words, and typeset matrices."""

import re

import numpy as np
from numpy.typing import ArrayLike

_JOINER = "\u2060"  # invisible; breaks up what Streamlit would turn into a link, icon or emoji


def plain(text: object) -> str:
    """Escape a file or class name for anything that renders Markdown: labels, captions, alerts."""
    words = " ".join(str(text).split())
    words = re.sub(r"(:(?=[^\s\\])|www(?=\.)|@)", rf"\1{_JOINER}", words, flags=re.IGNORECASE)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words)


def latex_matrix(values: ArrayLike, number_format: str = ".4f") -> str:
    """A matrix, or a vector as one row, for `st.latex`."""
    rows = (
        " & ".join(f"{value:z{number_format}}" for value in row) for row in np.atleast_2d(values)
    )
    return r"\begin{bmatrix}" + r" \\ ".join(rows).replace(",", "{,}") + r"\end{bmatrix}"
