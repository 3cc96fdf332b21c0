"""What the classic model is fitted on: the UCI table, the user's table, or a photo and its mask."""

from dataclasses import dataclass

import streamlit as st

from visrec import skin
from visrec.core.pixels import sample_pixels
from visrec.data.arrays import Colors
from visrec.data.color_table import read_color_table
from visrec.ui import settings
from visrec.ui.cache import cached
from visrec.ui.files import File, kept_files
from visrec.ui.page import reporting
from visrec.ui.photos import Photo, mask_of

SHOWN_COLORS = 1500


@dataclass(frozen=True)
class Training:
    """A fitted colorspace, and some of the colors behind it."""

    digest: object
    shared: bool
    space: skin.Colorspace
    colors: Colors
    photo: Photo | None = None  # the photo that the colors came from, if any


def pick_training(photo: Photo) -> Training:
    """Draw the choice. Until it gives a model, the textbook's stays."""
    sources = ["UCI skin table", "My color table", "This photo and its mask"]
    source = settings.menu("Fit the classic model on", sources, key="fit-on")
    with reporting():
        if source == "My color table":
            tables = kept_files("Color table", "color table", label_visibility="collapsed")
            order = settings.choice(
                "Columns, if no header says", ["Ask", "RGB", "BGR"], key="order"
            )
            if tables:
                return _fit_table(tables[0], None if order == "Ask" else order)
            st.caption("Upload a table of colors, a row each. Until then the UCI model stays.")
        if source == "This photo and its mask":
            if mask := pick_mask(photo):
                return _fit_masked(photo, mask)
    return _textbook()


def pick_mask(photo: Photo, place: str = "") -> File | None:
    masks = kept_files("True mask: skin in white", f"mask of {photo.digest}{place}")
    return masks[0] if masks else None


@cached("Loading the model")
def _textbook() -> Training:
    return Training("uci", True, skin.textbook(), skin.training_colors(SHOWN_COLORS))


@cached("Fitting your colors")
def _fit_table(file: File, order: str | None) -> Training:
    table = read_color_table(file.data, file.name, order)
    return _fit((file.digest, order), table.colors[table.is_skin])


@cached("Fitting your colors")
def _fit_masked(photo: Photo, mask: File) -> Training:
    return _fit((photo.digest, mask.digest), photo.pixels[mask_of(photo, mask)], photo)


def _fit(digest: object, colors: Colors, photo: Photo | None = None) -> Training:
    space = skin.fit_colorspace(colors)
    return Training(digest, False, space, sample_pixels(colors[None], SHOWN_COLORS), photo)
