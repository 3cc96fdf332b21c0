"""What was understood of a collection: classes, counts, crops and skipped files; and its boxes."""

from collections import Counter
from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from visrec.data.collection.choices import Fork
from visrec.data.collection.files import is_picture
from visrec.data.collection.folds import with_folds
from visrec.data.collection.items import Collection
from visrec.data.order import natural_order
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit.messages import show_error
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain
from visrec.ui.pickers import canvas
from visrec.ui.pickers.entry import Prepare
from visrec.ui.pickers.from_class import OUR_CLASS
from visrec.ui.pickers.shelf import Shelf
from visrec.ui.server.uploads import File, destination

MAX_LISTED_SKIPS = 10
ALL_TRAIN = "The set is small, so every picture trains. To test, each is left out in turn."


def review(shelf: Shelf, title: str, prepare: Prepare | None, leaves_one_out: bool) -> None:
    entry = shelf.entries[title]
    for fork in entry.read().forks:
        ask(shelf, title, fork, place="review")
    if shelf.refusal:
        show_error(shelf.refusal)
    collection = entry.read_prepared(prepare)
    notes = list(collection.notes)
    if leaves_one_out and (folded := with_folds(collection)) is not collection:
        notes = [note for note in notes if not note.startswith("No split")] + [ALL_TRAIN]
        collection = folded.where(lambda item: not item.is_test or item.fold is None)
    st.markdown(plain(" ".join(notes)))
    if title == OUR_CLASS:  # it is everyone's, so nobody draws on it
        return _pictures(collection)
    pictures, skipped, boxes = st.tabs(
        ["Pictures", f"Skipped files ({len(collection.skipped):,})", "Draw a box"],
        key="review tab",
        on_change="rerun",
    )
    if skipped.open:
        with skipped:
            _skipped(collection)
    elif boxes.open:
        with boxes:
            _box_editor(shelf, title, prepare)
    else:
        with pictures:
            _pictures(collection)


def ask(shelf: Shelf, title: str, fork: Fork, *, place: str) -> None:
    """A question with a button for each reading. The one in use is ticked."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{plain(fork.question)}**", width="content")
        for value, words in fork.readings.items():
            st.button(
                plain(words),
                f"{place} {fork.option} {value}",
                on_click=partial(shelf.answer, title, fork.option, value),
                icon=":material/check:" if value == fork.in_use else None,
                type="primary" if value == fork.taken else "secondary",
                wrap=True,
            )


def _pictures(collection: Collection) -> None:
    left, right = st.columns([1, 3], gap="medium")
    label = left.selectbox("Class", collection.classes, index=None, placeholder="All classes")
    train, test = Counter(collection.train.labels), Counter(collection.test.labels)
    counts = [{"Class": c, "Train": train[c], "Test": test[c]} for c in collection.classes]
    left.dataframe(counts, hide_index=True)
    with right:
        place = st.container()
        items = [item for item in collection.items if label in (None, item.label)]
        tiles = []
        for item in one_page(items, 18, key=f"review {label}"):
            facts = ["test" if item.is_test else "train", PurePosixPath(item.name).name]
            tiles.append([Tile(item.image, item.label, " · ".join([*facts, *item.keywords]))])
        place.html(gallery(tiles, card_width=130))


def _skipped(collection: Collection) -> None:
    if not collection.skipped:
        st.markdown("Every file was used.")
        return
    place = st.container()
    shown = one_page(collection.skipped, MAX_LISTED_SKIPS, key="skipped")
    rows = [{"File": plain(name), "Reason": plain(reason)} for name, reason in shown]
    place.table(rows, border="horizontal")


def _box_editor(shelf: Shelf, title: str, prepare: Prepare | None) -> None:
    entry = shelf.entries[title]
    collection = entry.read()
    unused = {name for name, _ in collection.skipped if is_picture(name)}
    current = {item.name: item.box for item in collection.items}
    left, right = st.columns([3, 1], gap="medium")
    name = right.selectbox("Picture", sorted({*current, *unused}, key=natural_order))
    whole = entry.whole_picture(name)

    box = current.get(name)
    with left:
        st.caption("Drag a box around what matters. Pixels outside it do not count.")
        to = destination(_keep_box, shelf.key, title, name, whole.size)
        canvas.drag_box(whole.pixels, box, whole.size, to)
    for item in entry.read_prepared(prepare).items:
        if item.name == name:
            right.html(gallery([[Tile(item.image, item.label, "what the methods see")]]))
    use_whole = partial(entry.boxes.update, {name: None})
    right.button("Use the whole picture", on_click=use_whole, disabled=box is None)


def _keep_box(key: str, title: str, name: str, size: tuple[int, int], files: list[File]) -> None:
    if entry := Shelf.of(key).entries.get(title):
        entry.boxes[name] = canvas.read_box(files, size)
