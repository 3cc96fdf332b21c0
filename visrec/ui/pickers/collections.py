"""The one collection picker: a sample, a download, a folder, an upload, or class by class."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from visrec.data.bundled import SAMPLES
from visrec.data.catalog import DATASETS
from visrec.data.collection.folds import with_folds
from visrec.data.collection.items import Collection
from visrec.data.collection.sidecars import BoxFormat
from visrec.data.downloads import location
from visrec.ui.kit import dialogs, settings
from visrec.ui.kit.messages import reporting, show_error, show_refusals
from visrec.ui.kit.text import plain
from visrec.ui.pickers.builder import build
from visrec.ui.pickers.entry import Entry, Prepare
from visrec.ui.pickers.files import uploader
from visrec.ui.pickers.from_class import class_sets
from visrec.ui.pickers.query import ask_about
from visrec.ui.pickers.review import ask, review
from visrec.ui.pickers.shelf import BY_CLASS, Shelf, holds_picture
from visrec.ui.server import hosting
from visrec.ui.server.uploads import File, destination

LAYOUTS = """\
Say which class each picture belongs to, in any of these ways:

- **One folder for each class**, with or without `train/` and `test/` (or `Modeled/` and
  `Unmodeled/`) around them.
- **File names** that start with the class, like `coast_train1.jpg` or `mug_2.jpg`.
- **A sheet** of file names and labels, such as `labels.csv`, or `train.txt` and `test.txt`.
- **A text file for each picture**: beside `desk.jpg`, a `desk.txt` of five lines: file name,
  object name, keywords, box, comments.

Up to 10,000 pictures and 1 GB. If none are marked as tests, some are chosen for you."""


def pick_collection(
    key: str,
    samples: Mapping[str, str | Path],
    downloads: Sequence[str] = (),
    prepare: Prepare | None = None,
    label: str = "Pictures",
    box_format: BoxFormat | None = None,
    nouns: tuple[str, str] = ("class", "classes"),
    leaves_one_out: bool = False,
) -> Collection:
    """Draw the picker in a lab's controls. Pages that use the same key share the choice.

    `samples` maps a title to a folder in the samples; the first is the default. `downloads` are
    keys of the catalog, offered once they are downloaded. `prepare`, a named function, is applied
    to the visitor's own collections, as the face labs find and crop the faces. `box_format` is how
    sidecar boxes are read until the visitor says otherwise. `nouns` name one class and several.
    With `leaves_one_out`, the lab puts a visitor's small set through `with_folds`.
    """
    shelf = Shelf.of(key)
    shelf.admit_newcomer(prepare, box_format)
    public = {title: SAMPLES / path for title, path in samples.items()}
    public |= {DATASETS[d].title: path for d in downloads if (path := location(DATASETS[d]))}
    for title, path in public.items():
        shelf.entries.setdefault(title, Entry(path, is_public=True))
    shelf.entries |= (of_class := class_sets())
    title = settings.menu(
        label,
        [*public, *of_class, *shelf.own],
        key=shelf.setting,
        own=shelf.own,
        follows=True,
        on_change=partial(_dismiss, shelf),
    )
    entry = shelf.entries[title]
    entry.usual_box_format = box_format

    to = destination(add_set_or_photo, key)
    with st.container(horizontal=True, gap="xsmall", key="sources-of-sets"):
        words = "Upload a set: a zip, or several pictures"
        limit = hosting.upload_megabytes()
        uploader(words, to, button="Upload a set", icon="folder_zip", max_megabytes=limit)
        dialogs.button(
            "Your own…",
            "Your own pictures",
            partial(_add_own, shelf),
            key="own set",
            size="large",
            until=lambda: shelf.arrivals,
            width="stretch",
        )
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        counts = st.empty()
        dialogs.button(
            "Review",
            "The pictures in this set",
            partial(review, shelf, title, prepare, leaves_one_out and not entry.is_public),
            key="review",
            size="large",
            icon=":material/visibility:",
            type="tertiary",
        )
        if title in shelf.own and title != BY_CLASS:
            remove = partial(shelf.remove, title)
            st.button("Remove", f"remove {key} collection", on_click=remove, type="tertiary")
    show_refusals(to)
    if shelf.refusal:
        show_error(shelf.refusal)

    if not entry.is_public:
        _show_doubts(shelf, title)
    collection = entry.read_prepared(prepare)
    is_folded = leaves_one_out and not entry.is_public and with_folds(collection) is not collection
    counts.caption(_summary(collection, entry, nouns, is_folded), width="stretch")
    return collection


def add_set(key: str, files: list[File]) -> None:
    Shelf.of(key).add_upload(files)


def add_set_or_photo(key: str, files: list[File]) -> None:
    """One picture alone is no set: it is a photo to ask about."""
    if len(files) == 1 and holds_picture(files[0]):
        ask_about(files)
    else:
        add_set(key, files)


def _dismiss(shelf: Shelf) -> None:
    shelf.refusal = ""


def _show_doubts(shelf: Shelf, title: str) -> None:
    collection = shelf.entries[title].read()
    if questions := [fork for fork in collection.forks if not fork.taken]:
        with st.container(border=True, gap="xsmall"):
            ask(shelf, title, questions[0], place="picker")
            st.caption("Until you choose, the ticked one is used. You can change it under Review.")
    elif title == BY_CLASS and len(collection.classes) == 1:
        st.info("Add a second class under **Your own…**, to have two things to tell apart.")
    elif collection.warnings:
        st.warning(plain(" ".join(collection.warnings)) + " See Review.")


def _summary(collection: Collection, entry: Entry, nouns: tuple[str, str], is_folded: bool) -> str:
    classes = len(collection.classes)
    text = f"{classes:,} {nouns[classes != 1]}, "
    sides = f"{len(collection.train):,} train, {len(collection.test):,} test"
    text += f"all {len(collection)} pictures train" if is_folded else sides
    if not entry.is_public:
        text += "".join(f". {note[:-1]}" for note in collection.notes if note.startswith("Reduced"))
        if collection.skipped:
            text += f". :orange[**Skipped: {len(collection.skipped):,}**]"
    return text


def _add_own(shelf: Shelf) -> None:
    by_class, prepared = st.tabs(["Class by class", "A folder or zip"])
    with by_class:
        build(shelf)
    with prepared, reporting():
        left, right = st.columns(2, gap="medium")
        right.markdown(LAYOUTS)
        with left:
            to, limit = destination(add_set, shelf.key), hosting.upload_megabytes()
            uploader(
                "A zip, or loose files", to, button="A zip, or loose files", max_megabytes=limit
            )
            uploader("A whole folder", to, button="A whole folder", icon="folder", takes="folder")
            show_refusals(to)
            if hosting.is_owner():
                _folder_form(shelf)
            elif not hosting.is_shared():
                st.caption(
                    f"The server's owner can also name a folder on it. {hosting.HOW_TO_BE_OWNER}"
                )
    if shelf.refusal:
        show_error(shelf.refusal)


def _folder_form(shelf: Shelf) -> None:
    with st.form("folder", border=False):
        typed = st.text_input("A folder or zip on this computer", placeholder="~/Pictures/desk")
        if st.form_submit_button("Read it") and typed.strip():
            shelf.add_folder(typed)
