"""The peer of every page: plain Streamlit, with one slider and one picture."""

import numpy as np
import streamlit as st

from visrec.data.bundled import SAMPLES
from visrec.data.images import read_picture


@st.cache_resource
def photo() -> np.ndarray:
    return read_picture(SAMPLES / "sky/picosdeeuropa.jpg", max_side=900).pixels


level = st.slider("Level", 0, 100, 20)
st.image(np.maximum(photo(), level))
