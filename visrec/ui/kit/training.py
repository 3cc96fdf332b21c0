"""Say what the models in view were trained on, beside their result, with ways to undo it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.ui.kit import address
from visrec.ui.kit.text import plain

MAX_LISTED = 6


class Departure(NamedTuple):
    """One way in which the training pictures are not simply the set's, and the button back."""

    words: str
    button: str
    undo: Callable[[], None]


def chosen_set(key: str) -> str:
    """The title in the set picker with this key: what a set's settings `belongs_to`."""
    return str(address.current().drawn.get(f"{key}-set", ""))


def listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - MAX_LISTED:,} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more


def show_training(
    key: str, train: Collection, departures: Sequence[Departure] = (), noun: str = "classes"
) -> str:
    """Returns the same words as plain text, for a report."""
    title, changes = chosen_set(key), " ".join(each.words for each in departures)
    title = title.replace("Yours: ", "your set, ", 1)
    noun = noun if len(train.classes) != 1 else {"classes": "class", "people": "person"}[noun]
    counts = f"{len(train.classes):,} {noun}, {len(train):,} training pictures"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"Trained on {plain(title)}: {counts}. {plain(changes)}", width="content")
        for _, button, undo in departures:
            st.button(button, on_click=undo, icon=":material/undo:", type="tertiary")
    return f"Trained on {title}: {counts}. {changes}"
