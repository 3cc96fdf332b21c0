"""A photo's results as files: the same names, kinds and buttons in every lab."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.plots.overlays import Color, overlay
from visrec.ui.kit import show
from visrec.ui.pickers.photos import Photo

Ink = tuple[Color, float]  # an overlay's color and opacity
MASK_KINDS: dict[str, Callable[[Image, Mask, Ink], bytes]] = {
    "mask.png": lambda full, mask, ink: exports.png(mask),
    "overlay.jpg": lambda full, mask, ink: exports.jpeg(overlay(full, mask, *ink)),
    "cut-out.png": lambda full, mask, ink: exports.png(full, mask),
}


def file_name(photo: Photo, method: str, kind: str) -> str:
    """Such as beach-refined-mask.png."""
    return f"{photo.stem}-{method.lower()}-{kind}"


def full_size_note(photo: Photo) -> None:
    st.caption("Results come at full size, {} × {}, and without EXIF data.".format(*photo.size))


def mask_buttons(photo: Photo, method: str, segment: Callable[[Image], Mask], ink: Ink) -> None:
    """A button for each kind of file. `segment` gets the full photo, and only on a click."""

    def make(kind: str) -> bytes:
        full = photo.full()
        return MASK_KINDS[kind](full, segment(full), ink)

    for kind in MASK_KINDS:
        label = f"{method} {kind.partition('.')[0]}"
        show.download(label, partial(make, kind), file_name(photo, method, kind))


def mask_files(
    photo: Photo, method: str, full: Image, mask: Mask, ink: Ink
) -> Iterator[tuple[str, bytes]]:
    """The same files with their names, for a zip."""
    for kind, make in MASK_KINDS.items():
        yield file_name(photo, method, kind), make(full, mask, ink)
