"""A lab's methods side by side: Classic, Refined and, where there is a network, Pretrained."""

from collections.abc import Callable
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.data import weights
from visrec.ui.kit import show
from visrec.ui.kit.fetching import fetch_button
from visrec.ui.server import hosting, waiting


def places(count: int) -> list[DeltaGenerator]:
    """A cell for each rung. On a phone, the last of three fills a row."""
    with st.container(key=f"rungs-{count}"):
        return show.row(count)


def count() -> int:
    """How many rungs a lab with a pretrained one shows. A class is not told what it lacks."""
    return 3 if weights.is_available() or hosting.is_owner() or not hosting.is_shared() else 2


def heading(name: str, algorithm: str, verdict: str, *, is_answer: bool = False) -> None:
    """`verdict` is Markdown. `is_answer` marks the rung to believe."""
    mark = " :green-badge[★ the answer]" if is_answer else ""
    st.html(f'<div class="rung{" answer" * is_answer}" data-rung="{escape(name.lower())}"></div>')
    title = f"**{name}:** {verdict}" if verdict else f"**{name}**"
    st.markdown(title + mark + f"  \n:small[{algorithm}]" * bool(algorithm))


def has_network_for(work: Callable[[], object]) -> bool:
    """Whether the network has done this cached work. If not, the page goes on without its rung."""
    return weights.is_available() and waiting.is_done(work)


def on_its_way(name: str) -> None:
    """What stands where a slow rung would be, for a large set or on a busy server."""
    heading(name, "", ":shimmer[still learning…]")


def stand_in(place: str = "result") -> None:
    """What stands where the pretrained rung would be."""
    if weights.is_available():
        heading("Pretrained", "", ":shimmer[the network is looking…]")
        return
    heading("Pretrained", "", "not installed")
    st.caption(
        f"This method needs a network of {weights.SIZE / 1e6:.0f} MB, which is downloaded once "
        f"from Hugging Face. Terms: {weights.TERMS}."
    )
    if hosting.is_owner():
        target, label = weights.path(), "Download the network"
        fetch_button(label, target, weights.fetch, weights.is_available, place=place)
    else:
        st.caption(f"{hosting.HOW_TO_BE_OWNER} Or run `visrec download network`.")
