"""Full-size results, one at a time or for all of a visitor's photos."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.errors import InputError
from visrec.plots.overlays import overlay
from visrec.ui import show
from visrec.ui.page import reporting
from visrec.ui.photos import Photo, own_photos
from visrec.ui.skin.classic import matrices_csv
from visrec.ui.skin.methods import Classic, Method

Maker = Callable[[Image, Mask, float], bytes]
KINDS: dict[str, Maker] = {
    "mask.png": lambda full, mask, opacity: exports.png(mask),
    "overlay.jpg": lambda full, mask, opacity: exports.jpeg(overlay(full, mask, opacity=opacity)),
    "cut-out.png": lambda full, mask, opacity: exports.png(full, mask),
}


def downloads(methods: Sequence[Method], photo: Photo, opacity: float) -> None:
    st.caption("Pictures come at full size, {} × {}, and without EXIF data.".format(*photo.size))
    for method in methods:
        with st.container(horizontal=True), reporting():
            method.mask(photo)  # a method that refuses the photo says so in place of its buttons
            for kind in KINDS:
                make = partial(one_file, method, photo, kind, opacity)
                show.download(f"{method.name} {kind[:-4]}", make, _file_name(method, photo, kind))
            if isinstance(method, Classic):
                make_csv = partial(matrices_csv, method.training.space)
                show.download("Matrices (CSV)", make_csv, "skin-matrices.csv")
    if len(photos := own_photos()) > 1:
        show.download(
            f"All {len(photos)} of your photos (zip)",
            lambda: exports.zip_archive(all_files(methods, photos, opacity)),
            "skin.zip",
        )
    else:
        st.caption("Upload several photos to get all their results in one zip.")


def one_file(method: Method, photo: Photo, kind: str, opacity: float) -> bytes:
    full = photo.full()
    return KINDS[kind](full, method.full_mask(photo, full), opacity)


def all_files(
    methods: Sequence[Method], photos: Sequence[Photo], opacity: float
) -> Iterator[tuple[str, bytes]]:
    """Every result. Where a method refuses a photo, a text file says why."""
    for photo in photos:
        full = photo.full()
        for method in methods:
            try:
                mask = method.full_mask(photo, full)
            except InputError as error:
                yield _file_name(method, photo, "skipped.txt"), str(error).encode()
                continue
            for kind, make in KINDS.items():
                yield _file_name(method, photo, kind), make(full, mask, opacity)


def _file_name(method: Method, photo: Photo, kind: str) -> str:
    return f"{photo.stem}-{method.name.lower()}-{kind}"
