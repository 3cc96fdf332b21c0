"""Make a collection in the page, class by class, from uploads and the camera."""

from collections import Counter
from functools import partial

import streamlit as st

from visrec.data.arrays import Image
from visrec.data.collection.copies import recording_of
from visrec.data.collection.files import clean_path, unused_name
from visrec.errors import InputError
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import show
from visrec.ui.kit.messages import show_refusals
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain
from visrec.ui.pickers.camera import camera
from visrec.ui.pickers.entry import Entry
from visrec.ui.pickers.files import uploader
from visrec.ui.pickers.shelf import BY_CLASS, Shelf
from visrec.ui.server import workspace
from visrec.ui.server.uploads import File, destination

MAX_NAME = 60
ABOUT_RECORDING = (
    "Hold the button and turn the thing slowly. Then **record it again somewhere else**. The "
    "pictures of one recording are too alike to test one another, so a model is only ever tested "
    "on a recording that it did not learn from."
)


def build(shelf: Shelf) -> None:
    """The classes on the left, and the open class's pictures on the right."""
    entry = shelf.entries.setdefault(BY_CLASS, Entry(classes={}))
    assert entry.classes is not None
    left, right = st.columns([1, 3], gap="medium")
    with left:
        with st.form("add a class", border=False, clear_on_submit=True):
            st.text_input("New class", key="new", max_chars=MAX_NAME, placeholder="such as mug")
            name_new = partial(_name_class, shelf, None, "new")
            st.form_submit_button("Add class", icon=":material/add:", on_click=name_new)
        if not entry.classes:
            right.info(
                "A class is one thing to recognize, such as your mug. Name it, and add three or "
                "more pictures of it. Then do the same for a second class."
            )
            return
        if st.session_state.get("open class") not in entry.classes:
            _open(next(iter(entry.classes)))
        _list_classes(entry, entry.classes)
    with right:
        _draw_class(shelf, st.session_state["open class"])


def _list_classes(entry: Entry, classes: dict[str, str]) -> None:
    counts = Counter(entry.class_of.values())
    with st.container(gap="xxsmall"):
        for token, label in classes.items():
            st.button(
                f"{plain(label)} ({counts[token]})",
                f"open {token}",
                on_click=partial(_open, token),
                type="primary" if token == st.session_state["open class"] else "secondary",
                width="stretch",
            )
    sources = {(token, recording_of(name) or name) for name, token in entry.class_of.items()}
    separate = Counter(token for token, _ in sources)
    if thin := [label for token, label in classes.items() if separate[token] < 2]:
        st.caption(
            f"To be tested, these need another picture or recording: {plain(', '.join(thin))}"
        )
    if entry.files:
        show.download("Save as a zip", partial(_as_zip, entry), "classes.zip")


def _draw_class(shelf: Shelf, token: str) -> None:
    entry = shelf.entries[BY_CLASS]
    label, field = (entry.classes or {})[token], f"name of {token}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rename = partial(_name_class, shelf, token, field)
        st.text_input("Class name", label, MAX_NAME, field, on_change=rename)
        with st.popover("Remove class", icon=":material/delete:", key=f"removal of {token}"):
            st.button("Remove it and its pictures", on_click=entry.remove_class, args=[token])

    to = destination(add_pictures, shelf.key, token)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width=170):
            uploader(f"Add pictures of {label}", to, button="Add pictures")
        has_camera = st.toggle("Use the camera", key="class camera on")
    show_refusals(to)
    if has_camera:
        with st.container(horizontal=True, gap="medium"):
            with st.container(width=400):
                camera(to, records=True)
            st.caption(ABOUT_RECORDING, width=260)

    names = [name for name in reversed(entry.class_of) if entry.class_of[name] == token]
    st.caption(f"Pictures of {plain(label)}: {len(names)}")
    grid, shown = st.grid(6, min_column_width=110), one_page(names, 12, key=f"class {token}")
    pictures, reasons = _read(entry) if shown else ({}, {})
    for name in shown:
        with grid.container(gap=None):
            if name in pictures:
                st.html(gallery([[Tile(pictures[name], "")]], card_width=100))
            else:
                st.caption(f":red[Not used:] {plain(name)}. {plain(reasons.get(name, ''))}")
            remove = partial(entry.remove_picture, name)
            st.button(
                "Remove", f"remove {name}", plain(name), remove, type="tertiary", width="stretch"
            )


def add_pictures(key: str, token: str, files: list[File]) -> None:
    """A class is known by its token, so pictures on their way find it under any new name."""
    shelf = Shelf.of(key)
    entry = shelf.entries.get(BY_CLASS)
    if entry is None or token not in (entry.classes or {}):
        raise InputError(f"The class for {files[0].name} was removed. Add it to another.")
    shelf.check_room(files)
    for file in files:
        plain_name = clean_path(file.name).rpartition("/")[2].lstrip(".")
        name = unused_name(plain_name, entry.files)  # phones call every shot image.jpg
        entry.files[name], entry.class_of[name] = file, token
    workspace.current().choose(shelf.setting, BY_CLASS)


def _open(token: str) -> None:
    st.session_state["open class"] = token


def _name_class(shelf: Shelf, token: str | None, field: str) -> None:
    """Rename a class, or with no token add one."""
    entry, label = shelf.entries[BY_CLASS], " ".join(st.session_state[field].split())
    shelf.refusal = ""
    try:
        named = entry.name_class(label, token)
    except InputError as error:
        shelf.refusal = str(error)
    else:
        if token is None:
            _open(named)


def _as_zip(entry: Entry) -> list[tuple[str, bytes]]:
    """A folder a class, with sidecars so that exact names and boxes come back too."""
    files = []
    for name, label in (entry.labels or {}).items():
        box = " ".join(map(str, entry.boxes.get(name) or ()))
        folder = "".join(letter if letter.isalnum() else "_" for letter in label)
        files.append((f"{folder}/{name}", entry.files[name].data))
        files.append((f"{folder}/{name}.txt", f"{name}\n{label}\n\n{box}\n".encode()))
    return files


def _read(entry: Entry) -> tuple[dict[str, Image], dict[str, str]]:
    """By name: the pictures as the lab will get them, and why the others cannot be used."""
    try:
        collection = entry.read()
    except InputError as error:
        return {}, dict.fromkeys(entry.files, str(error))
    return dict(zip(collection.names, collection.images, strict=True)), dict(collection.skipped)
