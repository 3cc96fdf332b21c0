"""Make a collection in the page, class by class, from uploads and the camera."""

from collections import Counter
from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.collection.files import clean_path, unused_name
from visrec.data.images import read_picture
from visrec.errors import InputError
from visrec.plots.gallery import THUMBNAIL_SIDE, Tile, gallery
from visrec.ui.kit import show
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain
from visrec.ui.pickers.files import File, camera, uploader
from visrec.ui.pickers.shelf import BY_CLASS, Entry, Shelf
from visrec.ui.server.cache import cached

MAX_NAME = 60
NEW, OPEN, RENAMED = "new class", "open class", "class name"


class Builder:
    """The classes on the left, and the open class's pictures on the right."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.entry = shelf.entries.setdefault(BY_CLASS, Entry(labels={}))
        assert self.entry.labels is not None
        self.labels = self.entry.labels

    def draw(self) -> None:
        left, right = st.columns([1, 3], gap="medium")
        with left:
            with st.form("add a class", border=False, clear_on_submit=True):
                st.text_input("New class", key=NEW, max_chars=MAX_NAME, placeholder="such as mug")
                st.form_submit_button("Add class", icon=":material/add:", on_click=self._add_class)
            if not self.shelf.classes:
                right.info(
                    "Name a class, then add three or more pictures of it. Make at least two."
                )
                return
            st.radio("Classes", self.shelf.classes, format_func=plain, key=OPEN)
        with right:
            self._draw_class(st.session_state[OPEN])
        with left:
            counts = Counter(self.labels.values())
            if thin := [label for label in self.shelf.classes if counts[label] < 2]:
                st.caption(f"Too few pictures to test: {plain(', '.join(thin))}")
            if self.labels:
                show.download("Save as a zip", self._as_zip, "classes.zip")

    def _draw_class(self, label: str) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.session_state[RENAMED] = label
            rename = partial(self._rename, label)
            st.text_input("Class name", key=RENAMED, max_chars=MAX_NAME, on_change=rename)
            with st.popover("Remove class", icon=":material/delete:", key=f"removal of {label}"):
                st.button("Remove it and its pictures", on_click=self._remove_class, args=[label])

        add = partial(self._add_pictures, label)
        with st.container(horizontal=True, vertical_alignment="center"):
            uploader("Add pictures", "class pictures", add, label_visibility="collapsed")
            has_camera = st.toggle("Use the camera", key="class camera on")
        if has_camera:
            with st.container(width=400):
                camera("class camera", add)

        names = [name for name in reversed(self.labels) if self.labels[name] == label]
        st.caption(f"Pictures of {plain(label)}: {len(names)}")
        grid = st.grid(6, min_column_width=110)
        for name in one_page(names, 12, key=f"class {label}"):
            with grid.container(gap=None):
                try:
                    st.html(_thumbnail(self.entry.files[name]))
                except InputError as error:
                    st.caption(f":red[Not used:] {plain(error)}")
                remove = partial(self._remove_picture, name)
                st.button(
                    "Remove",
                    f"remove {name}",
                    plain(name),
                    remove,
                    type="tertiary",
                    width="stretch",
                )

    def _accepts(self, label: str) -> bool:
        is_taken = label in self.shelf.classes
        self.shelf.refusals = [f"There already is a class called {label}."] if is_taken else []
        return bool(label) and not is_taken

    def _add_class(self) -> None:
        if self._accepts(label := " ".join(st.session_state[NEW].split())):
            self.shelf.classes.append(label)
            st.session_state[OPEN] = label

    def _rename(self, old: str) -> None:
        new = " ".join(st.session_state[RENAMED].split())
        if new != old and self._accepts(new):
            self.shelf.classes[self.shelf.classes.index(old)] = st.session_state[OPEN] = new
            self.labels.update({name: new for name, label in self.labels.items() if label == old})

    def _remove_class(self, label: str) -> None:
        for name in [name for name in self.labels if self.labels[name] == label]:
            self._remove_picture(name)
        self.shelf.classes[:] = [other for other in self.shelf.classes if other != label]
        st.session_state.pop(OPEN, None)

    def _add_pictures(self, label: str, files: list[File]) -> None:
        if label in self.shelf.classes and self.shelf.has_room_for(files):
            for file in files:
                plain_name = clean_path(file.name).rpartition("/")[2].lstrip(".")
                name = unused_name(plain_name, self.labels)  # phones call every shot image.jpg
                self.entry.files[name], self.labels[name] = file, label
            self.shelf.chosen = BY_CLASS

    def _remove_picture(self, name: str) -> None:
        for table in (self.entry.files, self.labels, self.entry.boxes):
            table.pop(name, None)

    def _as_zip(self) -> bytes:
        """A folder a class, with sidecars so that exact names and boxes come back too."""
        files = []
        for name, label in self.labels.items():
            box = " ".join(map(str, self.entry.boxes.get(name) or ()))
            folder = "".join(letter if letter.isalnum() else "_" for letter in label)
            files.append((f"{folder}/{name}", self.entry.files[name].data))
            files.append((f"{folder}/{name}.txt", f"{name}\n{label}\n\n{box}\n".encode()))
        return exports.zip_archive(files)


@cached("Reading the picture")
def _thumbnail(file: File) -> str:
    pixels = read_picture(file.data, file.name, THUMBNAIL_SIDE).pixels
    return gallery([[Tile(pixels, "")]], card_width=100)
