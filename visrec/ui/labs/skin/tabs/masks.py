"""The Evaluate and Download tabs: masks scored against true ones, and saved at full size."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st

from visrec import skin
from visrec.core.overlap import Overlap, overlap
from visrec.data import exports
from visrec.errors import InputError
from visrec.plots.overlays import HIGHLIGHT, inked
from visrec.plots.style import BLUE, ORANGE, PINK
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting
from visrec.ui.kit.photo_downloads import file_name, full_size_note, mask_buttons, mask_files
from visrec.ui.labs.skin.inputs import LINE_UP, pick_mask, true_mask
from visrec.ui.labs.skin.work import ClassicSkin, SkinMethod, with_network
from visrec.ui.pickers.photos import Photo, mask_of, own_photos, sample_photo
from visrec.ui.server.cache import cached, report_progress
from visrec.ui.server.uploads import File


def evaluate(methods: Sequence[SkinMethod], photo: Photo) -> None:
    """Score this photo if it has a mask, and the line-up if that leaves no unseen photo."""
    words, upload = st.columns([2, 1], gap="medium")
    words.markdown(
        "**Precision** is the share of marked pixels that are skin, **recall** the share of skin "
        "that is marked, and **F1** their harmonic mean. In the pictures, blue is skin found, "
        "orange is skin missed, and pink is marked but not skin."
    )
    with upload:
        mask = pick_mask(photo, "evaluate")
    if mask:
        with reporting():
            _scores(methods, photo, mask)

    line_up = sample_photo(LINE_UP)
    is_unseen = mask and not any(_was_fitted_on(method, photo) for method in methods)
    if not is_unseen and photo != line_up and (line_up_mask := true_mask(line_up)):
        reason = "The classic model has seen this photo" if mask else "This photo has no mask yet"
        st.markdown(f"{reason}, so here is the line-up sample.")
        _scores(with_network(methods[:2], line_up), line_up, line_up_mask)


def _scores(methods: Sequence[SkinMethod], photo: Photo, mask: File) -> None:
    mask_of(photo, mask)  # a bad mask gets one message, not one a method
    for cell, method in zip(show.row(len(methods), min_width=300), methods, strict=True):
        with cell, reporting():
            score, picture = _compare(method, photo, mask)
            with st.container(horizontal=True):
                st.metric(f"{method.name} F1", f"{score.f1:.2f}")
                st.metric("Precision", f"{score.precision:.2f}")
                st.metric("Recall", f"{score.recall:.2f}")
            if _was_fitted_on(method, photo):
                st.warning("Fitted on this very photo, so these figures flatter it.")
            with st.container(width=round(420 * max(photo.size[0] / photo.size[1], 0.5))):
                show.picture(picture, method.name)
    if mask.shared:
        st.caption("The line-up's mask is model-labelled. No shipped model was fitted on it.")


def _was_fitted_on(method: SkinMethod, photo: Photo) -> bool:
    teacher = method.training.photo if isinstance(method, ClassicSkin) else None
    return teacher is not None and teacher.data == photo.data


@cached("Scoring")
def _compare(method: SkinMethod, photo: Photo, mask: File) -> tuple[Overlap, bytes]:
    found, truth = method.mask(photo), mask_of(photo, mask)
    errors = {BLUE: found & truth, ORANGE: truth & ~found, PINK: found & ~truth}
    return overlap([found], [truth]), show.encode(inked(photo.pixels, errors, 0.9))


def downloads(methods: Sequence[SkinMethod], photo: Photo, opacity: float) -> None:
    full_size_note(photo)
    for method in methods:
        with st.container(horizontal=True), reporting():
            method.mask(photo)  # a method that refuses the photo says so in place of its buttons
            mask_buttons(photo, method.name, partial(method.full_mask, photo), (HIGHLIGHT, opacity))
            if isinstance(method, ClassicSkin):
                make_csv = partial(_matrices_csv, method.training.space)
                show.download("Matrices (CSV)", make_csv, "skin-matrices.csv")
    if len(photos := own_photos()) > 1:
        show.download(
            f"All {len(photos)} of your photos (zip)",
            lambda: all_files(methods, photos, opacity),
            "skin.zip",
        )
    else:
        st.caption("Upload several photos to get all their results in one zip.")


def all_files(
    methods: Sequence[SkinMethod], photos: Sequence[Photo], opacity: float
) -> Iterator[tuple[str, bytes]]:
    """Every result. Where a method refuses a photo, a text file says why."""
    for done, photo in enumerate(photos):
        report_progress(done / len(photos))
        full = photo.full()
        for method in methods:
            try:
                mask = method.full_mask(photo, full)
            except InputError as error:
                yield file_name(photo, method.name, "skipped.txt"), str(error).encode()
            else:
                yield from mask_files(photo, method.name, full, mask, (HIGHLIGHT, opacity))


def _matrices_csv(space: skin.Colorspace) -> bytes:
    return exports.csv_table(
        [
            ["mean", *space.mean],
            *(["C", *row] for row in space.gram),
            ["eigenvalues", *space.eigenvalues],
            ["variance explained", *space.variance_explained],
            *(["T", *row] for row in space.transform),
        ]
    )
