"""The Download tab. Everything here is worked out again at full size, on a click."""

from collections.abc import Iterator

import streamlit as st

from visrec import sky
from visrec.core.overlap import overlap
from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.plots.overlays import overlay
from visrec.plots.sky import word_name
from visrec.ui import show
from visrec.ui.photos import Photo
from visrec.ui.sky import models
from visrec.ui.sky.evaluation import held_out
from visrec.ui.sky.labeling import Labeled, painted
from visrec.ui.sky.models import Ink, Training

Methods = dict[str, sky.SkyModel | sky.Words]


def downloads(training: Training, k: int, photo: Photo, ink: Ink) -> None:
    words, tests = models.words(training, k), held_out(training)
    methods: Methods = {"default": models.default_model(training), "classic": words}

    def offer(method: str) -> None:
        def segment() -> tuple[Image, Mask]:
            full = photo.full()
            return full, methods[method].segment(full)

        name, title = f"{photo.stem}-{method}", method.capitalize()
        show.download(f"{title} mask", lambda: exports.png(segment()[1]), f"{name}-mask.png")
        show.download(f"{title} overlay", lambda: _overlay(*segment(), ink), f"{name}.jpg")

    st.caption("This photo, at full size ({} × {}) and without EXIF data.".format(*photo.size))
    with st.container(horizontal=True):
        for method in methods:
            offer(method)
        if labeled := next((one for one in training if one.strokes and one.photo == photo), None):
            name = f"{photo.stem}-painted-mask.png"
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
    """Each method's mask and overlay for each photo, and a table of scores."""
    rows: list[list[object]] = [["photo", "method", "share of sky", "IoU"]]
    for one in tests:
        full = one.photo.full()
        truth = _full_mask(one, full)
        for method, model in methods.items():
            mask = model.segment(full)
            yield f"{method}/{one.photo.stem}-mask.png", exports.png(mask)
            yield f"{method}/{one.photo.stem}.jpg", _overlay(full, mask, ink)
            score = "" if truth is None else round(overlap([mask], [truth]).iou, 4)
            rows.append([one.photo.name, method, round(mask.mean(), 4), score])
    yield "scores.csv", exports.csv_table(rows)


def _overlay(photo: Image, mask: Mask, ink: Ink) -> bytes:
    return exports.jpeg(overlay(photo, mask, *ink))


def _full_mask(labeled: Labeled, full: Image) -> Mask | None:
    return sky.read_labels(labeled.mask.data, full, labeled.mask.name) if labeled.mask else None


def _painted_mask(labeled: Labeled) -> bytes:
    full = labeled.photo.full()
    is_sky, _ = painted(labeled, full.shape, _full_mask(labeled, full))
    return exports.png(is_sky)
