"""The two methods with their settings, in one shape, so that the page treats them alike."""

from dataclasses import dataclass
from typing import Literal

import streamlit as st

from visrec.data.arrays import Image, Mask
from visrec.plots.overlays import overlay
from visrec.ui import show
from visrec.ui.cache import cached
from visrec.ui.page import reporting
from visrec.ui.photos import Photo
from visrec.ui.skin import classic, default, fairness
from visrec.ui.skin.training import Training
from visrec.ui.text import plain


@dataclass(frozen=True)
class Default:
    cut: float
    name = "Default"

    def mask(self, photo: Photo) -> Mask:
        """At the size of the screen copy."""
        return default.probability(photo) > self.cut

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return default.skin_map(photo).mask(full, self.cut)

    def note(self, photo: Photo) -> str:
        return default.learned_from(photo)


@dataclass(frozen=True)
class Classic:
    training: Training
    threshold: int
    name = "Classic"

    def mask(self, photo: Photo) -> Mask:
        """At the size of the screen copy."""
        return classic.distance(self.training, photo) < self.threshold

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.training.space.segment(full, self.threshold)

    def note(self, photo: Photo) -> str:
        return f"One cylinder in RGB, fitted on {self.training.name}."


Method = Default | Classic


def show_results(better: Default, textbook: Classic, photo: Photo, opacity: float) -> None:
    """Both overlays beside the photo. A wide photo goes below them, so that they stay large."""
    width, height = photo.size
    is_wide = width > 1.4 * height
    verdict = fairness.verdict(textbook.training, textbook.threshold)
    left, right, *spare = show.row(2 if is_wide else 3)
    with right:  # first, since it is ready at once
        _show_result(textbook, photo, opacity)
    if is_wide:
        _thumbnail(_plain_picture(photo), "Photo", verdict, "stretch")
    else:
        with spare[0]:
            show.picture(_plain_picture(photo), "Photo")
            st.caption(verdict)
    with left, reporting():
        _show_result(better, photo, opacity)


def _show_result(method: Method, photo: Photo, opacity: float) -> None:
    overlaid, mask, share = _pictures(method, photo, opacity)
    show.picture(overlaid, method.name)
    _thumbnail(mask, "Mask", f"**Marks {share:.0%}.** {plain(method.note(photo))}", 160)


def _thumbnail(
    picture: bytes, caption: str, text: str, text_width: int | Literal["stretch"]
) -> None:
    with st.container(horizontal=True):
        with st.container(width=130):
            show.picture(picture, caption)
        st.caption(text, width=text_width)


@cached("Reading the photo")
def _plain_picture(photo: Photo) -> bytes:
    return show.encode(photo.pixels)


@cached("Finding skin")
def _pictures(method: Method, photo: Photo, opacity: float) -> tuple[bytes, bytes, float]:
    mask = method.mask(photo)
    overlaid = overlay(photo.pixels, mask, opacity=opacity)
    return show.encode(overlaid), show.encode(mask), float(mask.mean())
