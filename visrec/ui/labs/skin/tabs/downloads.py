"""Full-size results, one at a time or for all of a visitor's photos."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st

from visrec import skin
from visrec.data import exports
from visrec.errors import InputError
from visrec.plots.overlays import HIGHLIGHT
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting
from visrec.ui.kit.photo_downloads import file_name, full_size_note, mask_buttons, mask_files
from visrec.ui.labs.skin.work import ClassicSkin, SkinMethod
from visrec.ui.pickers.photos import Photo, own_photos
from visrec.ui.server.cache import report_progress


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
