"""Add yourself: the visitor's own photos, under a name, as further training faces."""

from dataclasses import replace

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.data.files import MEGABYTE
from visrec.errors import InputError
from visrec.faces.eigenfaces import MAX_SIDE
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import page
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces.inputs import FaceQuery, Portrait, face_of, fix_box_button
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.pickers.files import File, camera, uploader
from visrec.ui.pickers.photos import MAX_MEGABYTES_IN_ALL, MAX_PHOTOS, Photo

UNNAMED = "You"
SMALLEST_FACE = 16  # pixels on a side


def with_added(train: Collection) -> Collection:
    """The training faces and those that the visitor added, framed like them, with a count."""
    spelling = {name.casefold(): name for name in train.classes}
    items = []
    for name, photo in _added():
        if face := _face(photo, train):
            items.append(replace(face.items[0], label=spelling.setdefault(name.casefold(), name)))
    if items:
        train = train.with_items([*train.items, *items])
        st.caption(f"With those you added: {len(train.classes):,} people, {len(train):,} train")
    return train


def invite() -> None:
    if not _added():
        st.caption("To be recognized too, open the **Add yourself** tab below.")


def add_yourself(train: Collection, query: FaceQuery) -> None:
    """Draw the ways to add photos, and a card for each. `train` is without the added faces."""
    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.markdown(
            "Add about five photos, with other expressions, places and light. Then choose "
            "**Photo** above and try a new one. Your photos are kept for this visit only."
        )
        st.text_input(
            "Name, for the photos added next",
            key="added name",
            placeholder=UNNAMED,
            max_chars=60,
            persist_state="session",
        )
        uploader("Photos of this person", "added photos", _add)
        if isinstance(query, Portrait):
            label = f"Add {plain(query.photo.name)}"
            st.button(label, icon=":material/person_add:", on_click=_add, args=([query.photo],))
        if st.toggle("Use the camera", key="added camera"):
            camera("added shots", _add)
    with right:
        for refusal in st.session_state.get("refused faces", []):
            page.show_error(refusal)
        if not _added():
            st.info("Nobody has been added yet.", icon=":material/person_add:")
            return
        grid = st.grid(5, min_column_width=140)
        for number, (name, photo) in enumerate(_added()):
            with grid.container(border=True, gap="xxsmall"):
                _card(number, name, photo, train)


def _card(number: int, name: str, photo: Photo, train: Collection) -> None:
    if face := _face(photo, train):
        st.html(gallery([[Tile(face.images[0], name)]], card_width=100))
    else:
        st.html(gallery([[Tile(photo.pixels, name)]], card_width=100))
        st.caption(":orange[No face found: not used.]")
    fix_box_button(Portrait.of(photo), f"added {number}")
    st.button(
        "Remove",
        f"remove added {number}",
        icon=":material/close:",
        type="tertiary",
        on_click=lambda: _added().remove((name, photo)),
    )


def _face(photo: Photo, train: Collection) -> Collection | None:
    """A small picture in which no face is found is taken to be a tight crop of one."""
    portrait = Portrait.of(photo)
    has_face = portrait.box or SMALLEST_FACE <= min(photo.size) <= max(photo.size) <= MAX_SIDE
    return face_of(portrait, Recognizer(train)) if has_face else None


def _added() -> list[tuple[str, Photo]]:
    return st.session_state.setdefault("added faces", [])


def _add(files: list[File]) -> None:
    name = " ".join(st.session_state.get("added name", "").split()) or UNNAMED
    st.session_state["refused faces"] = []
    for photo in map(Photo.of, files):
        try:
            _admit(name, photo)
        except InputError as error:
            st.session_state["refused faces"].append(str(error))


def _admit(name: str, photo: Photo) -> None:
    others = [(other, kept) for other, kept in _added() if kept.data != photo.data]
    held = sum(len(kept.data) for _, kept in others) + len(photo.data)
    if len(others) >= MAX_PHOTOS or held > MAX_MEGABYTES_IN_ALL * MEGABYTE:
        raise InputError(
            f"{photo.name} does not fit: you can add {MAX_PHOTOS} photos and "
            f"{MAX_MEGABYTES_IN_ALL} MB. Remove some first."
        )
    Portrait.of(photo)  # refuses what is not a picture
    _added()[:] = [*others, (name, photo)]
