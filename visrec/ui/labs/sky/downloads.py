"""The Download tab. Everything here is worked out again at full size, on a click."""

from collections.abc import Iterator

import streamlit as st

from visrec import sky
from visrec.core.overlap import overlap
from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.ui.kit import show
from visrec.ui.kit.photo_downloads import file_name, full_size_note, mask_buttons, mask_files
from visrec.ui.labs.sky import work as models
from visrec.ui.labs.sky.evaluation import held_out
from visrec.ui.labs.sky.inputs import Labeled, painted
from visrec.ui.labs.sky.plots import word_name
from visrec.ui.labs.sky.work import Ink, Training
from visrec.ui.pickers.photos import Photo

Methods = dict[str, sky.SkyModel | sky.Words]


def downloads(training: Training, k: int, photo: Photo, ink: Ink) -> None:
    words, tests = models.words(training, k), held_out(training)
    methods: Methods = {"Default": models.default_model(training), "Classic": words}

    full_size_note(photo)
    for method, model in methods.items():
        with st.container(horizontal=True):
            mask_buttons(photo, method, model.segment, ink)
    if labeled := next((one for one in training if one.strokes and one.photo == photo), None):
        name = file_name(photo, "painted", "mask.png")
        show.download("The sky you painted", lambda: _painted_mask(labeled), name)

    st.caption("The test photos of Evaluate, with their scores, and the classic method's words.")
    with st.container(horizontal=True):
        show.download(
            f"All {len(tests)} test results (zip)" if len(tests) != 1 else "The test result (zip)",
            lambda: exports.zip_archive(all_results(methods, tests, ink)),
            "sky.zip",
        )
        rows = [[word_name(words, index), *word] for index, word in enumerate(words.words)]
        table = [["word", "red", "green", "blue"], *rows]
        show.download("Words (CSV)", lambda: exports.csv_table(table), "sky-words.csv")


def all_results(
    methods: Methods, tests: tuple[Labeled, ...], ink: Ink
) -> Iterator[tuple[str, bytes]]:
    """Each method's pictures for each photo, and a table of scores."""
    rows: list[list[object]] = [["photo", "method", "share of sky", "IoU"]]
    for one in tests:
        full = one.photo.full()
        truth = _full_mask(one, full)
        for method, model in methods.items():
            mask = model.segment(full)
            yield from mask_files(one.photo, method, full, mask, ink)
            score = "" if truth is None else round(overlap([mask], [truth]).iou, 4)
            rows.append([one.photo.name, method, round(mask.mean(), 4), score])
    yield "scores.csv", exports.csv_table(rows)


def _full_mask(labeled: Labeled, full: Image) -> Mask | None:
    return sky.read_labels(labeled.mask.data, full, labeled.mask.name) if labeled.mask else None


def _painted_mask(labeled: Labeled) -> bytes:
    full = labeled.photo.full()
    is_sky, _ = painted(labeled, full.shape, _full_mask(labeled, full))
    return exports.png(is_sky)
