"""What the classic model is fitted on: the UCI table, the user's table, or a photo and its mask."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.data.catalog import DATASETS
from visrec.data.downloads import location
from visrec.errors import InputError
from visrec.ui.kit import settings
from visrec.ui.kit.page import show_error
from visrec.ui.kit.text import plain
from visrec.ui.labs.skin.truth import pick_mask, true_mask
from visrec.ui.labs.skin.work import Training, fit_masked, fit_table, textbook
from visrec.ui.pickers.files import File, kept_files, shared_file
from visrec.ui.pickers.photos import Photo

UCI, TABLE, PHOTO = "UCI skin table", "My color table", "A photo and its mask"
DOWNLOADED = "UCI skin table, as downloaded"
UCI_FIRST_ROWS = b"74 85 123 1 73 84 122 1".split()  # it has no header, and its order is B G R


def pick_training(photo: Photo, messages: DeltaGenerator) -> Training:
    """Draw the choice. Until it gives a model, the textbook's stays, and `messages` says why."""
    download = location(DATASETS["skin"])
    sources = [UCI, DOWNLOADED, TABLE, PHOTO] if download else [UCI, TABLE, PHOTO]
    source = settings.menu("Fit the classic model on", sources, key="fit-on")
    try:
        if source == DOWNLOADED and download:
            return _from_table(shared_file(download), None)
        if source == TABLE and (training := _pick_table()):
            return training
        if source == PHOTO and (training := _pick_masked_photo(photo)):
            return training
    except InputError as error:
        show_error(error, messages)
    return textbook()


def _pick_table() -> Training | None:
    tables = kept_files("Color table", "color table", label_visibility="collapsed")
    if not tables:
        st.caption("Upload a table of colors, a row each. Until then the UCI model stays.")
        return None
    order = settings.choice("Channel order", ["Auto", "RGB", "BGR"], key="order")
    return _from_table(tables[0], None if order == "Auto" else order)


def _from_table(file: File, order: str | None) -> Training:
    is_uci = re.findall(rb"\d+", file.data[:100])[: len(UCI_FIRST_ROWS)] == UCI_FIRST_ROWS
    training = fit_table(file, order or ("BGR" if is_uci else None))
    st.caption(f"Fitted on its {training.space.count:,} skin rows.")
    return training


def _pick_masked_photo(photo: Photo) -> Training | None:
    """The first photo that has a mask stays the teacher, so that others can be tried on its fit."""

    def teach() -> None:
        st.session_state["skin teacher"] = photo

    has_mask = pick_mask(photo, "refit") is not None
    teacher = st.session_state.get("skin teacher")
    if teacher is None or true_mask(teacher) is None:
        teacher = st.session_state["skin teacher"] = photo if has_mask else None
    if teacher is None or (mask := true_mask(teacher)) is None:
        st.caption("Upload a mask, or pick the line-up. Until then the UCI model stays.")
        return None
    if has_mask and teacher != photo:
        st.button("Fit on this photo instead", on_click=teach)
    training = fit_masked(teacher, mask)
    st.caption(f"Fitted on {plain(teacher.name)}. Pick another photo to try it.")
    return training
