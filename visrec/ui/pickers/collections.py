"""The one collection picker: a sample, a download, a folder, an upload, or class by class."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from visrec.data.bundled import SAMPLES
from visrec.data.catalog import DATASETS
from visrec.data.collection.files import MAX_BYTES
from visrec.data.collection.items import Collection
from visrec.data.collection.text import BoxFormat
from visrec.data.downloads import location
from visrec.data.files import MEGABYTE
from visrec.errors import InputError
from visrec.ui.kit import page, settings
from visrec.ui.pickers.builder import Builder
from visrec.ui.pickers.files import File, uploader
from visrec.ui.pickers.query import ask_about
from visrec.ui.pickers.review import review
from visrec.ui.pickers.shelf import BY_CLASS, Entry, Prepare, Shelf
from visrec.ui.server import hosting

LAYOUTS = """\
- **A folder a class**, with or without `train/` and `test/` around them.
- **Names** like `coast_train1.jpg` or `mug_2.jpg`.
- **Lists** called `train.txt` and `test.txt`, with a path and a label on each line.
- **Sidecars**: beside `desk.jpg`, a `desk.txt` of five lines: file name, object name, keywords,
  box, comments.

Up to 10,000 pictures and 1 GB. If no split is given, a third of each class is kept for testing."""


def pick_collection(
    key: str,
    samples: Mapping[str, str | Path],
    downloads: Sequence[str] = (),
    prepare: Prepare | None = None,
    label: str = "Pictures",
    box_format: BoxFormat = "corners",
    nouns: tuple[str, str] = ("class", "classes"),
) -> Collection:
    """Draw the picker in a lab's controls. Pages that use the same key share the choice.

    `samples` maps a title to a folder in the samples; the first is the default. `downloads` are
    keys of the catalog, offered once they are downloaded. `prepare`, a named function, is applied
    to the visitor's own collections, as the face labs find and crop the faces. `box_format` is how
    sidecar boxes are read until the visitor says otherwise. `nouns` name one class and several.
    """
    shelf = Shelf.of(key)
    _pass_on_lone_picture(shelf)
    shelf.check_upload(prepare, box_format)
    public = {title: SAMPLES / path for title, path in samples.items()}
    public |= {DATASETS[d].title: path for d in downloads if (path := location(DATASETS[d]))}
    for title, path in public.items():
        shelf.entries.setdefault(title, Entry(path, is_public=True))
    own = [t for t, e in shelf.entries.items() if not e.is_public and (e.files or e.path)]
    title = settings.source_menu(
        label, [*public], own, shelf.chosen, key=f"{key}-set", on_choose=shelf.choose
    )
    entry = shelf.entries[title]
    entry.box_format = entry.box_format or box_format

    with st.container(horizontal=True, gap="xsmall", key="set-sources"):
        name = "Upload a set: a zip, or several pictures"
        _uploader(name, f"{key} collection", shelf.add_set_or_photo, width=145)
        if st.button("Your own…", width="stretch"):
            shelf.refusals, shelf.has_new_files = [], False
            _add_dialog(shelf, key)
    summary = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    counts = summary.empty()
    if summary.button("Review", icon=":material/visibility:", type="tertiary"):
        _review_dialog(entry, prepare)
    if title in own and title != BY_CLASS:
        remove = partial(shelf.remove, title)
        summary.button("Remove", f"remove {key} collection", on_click=remove, type="tertiary")
    for refusal in shelf.refusals:
        page.show_error(refusal)

    collection = entry.read_prepared(prepare)
    counts.caption(_summary(collection, entry, nouns), width="stretch")
    return collection


def _pass_on_lone_picture(shelf: Shelf) -> None:
    if shelf.lone_picture:
        try:
            ask_about(shelf.lone_picture)
        except InputError as error:
            shelf.refusals = [str(error)]
        shelf.lone_picture = None


def _uploader(label: str, key: str, add: Callable[[list[File]], None], **options: Any) -> None:
    limit = MAX_BYTES // MEGABYTE
    options.setdefault("label_visibility", "collapsed")
    uploader(label, key, add, max_megabytes=limit, **options)


def _summary(collection: Collection, entry: Entry, nouns: tuple[str, str]) -> str:
    classes = len(collection.classes)
    text = f"{classes:,} {nouns[classes != 1]}, "
    text += f"{len(collection.train):,} train, {len(collection.test):,} test"
    if not entry.is_public:
        text += "".join(f". {note[:-1]}" for note in collection.notes if note.startswith("Reduced"))
        if collection.skipped:
            text += f". :orange[**Skipped: {len(collection.skipped):,}**]"
    return text


@st.dialog("Your own pictures", width="large", on_dismiss="rerun")
def _add_dialog(shelf: Shelf, key: str) -> None:
    by_class, prepared = st.tabs(["Class by class", "A folder or zip"])
    with by_class:
        Builder(shelf).draw()
    with prepared, page.reporting():
        left, right = st.columns(2, gap="medium")
        right.markdown(LAYOUTS)
        with left:
            visible = {"label_visibility": "visible"}
            _uploader("A zip, or loose files", f"{key} zip", shelf.add_upload, **visible)
            _uploader(
                "A whole folder", f"{key} folder", shelf.add_upload, multiple="directory", **visible
            )
            if hosting.is_personal():
                _folder_form(shelf)
    for refusal in shelf.refusals:
        page.show_error(refusal)
    if st.button("Done", type="primary") or shelf.has_new_files:
        st.rerun()


def _folder_form(shelf: Shelf) -> None:
    with st.form("folder", border=False):
        typed = st.text_input("A folder or zip on this computer", placeholder="~/Pictures/desk")
        if st.form_submit_button("Read it") and typed.strip():
            shelf.add_folder(typed)


@st.dialog("What was understood", width="large", on_dismiss="rerun")
def _review_dialog(entry: Entry, prepare: Prepare | None) -> None:
    with page.reporting():
        review(entry, prepare)
    if st.button("Done", type="primary"):
        st.rerun()
