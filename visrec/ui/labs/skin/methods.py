"""The two methods with their settings, in one shape, so that the page treats them alike."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from visrec.data.arrays import Image, Mask
from visrec.plots.overlays import overlay
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting
from visrec.ui.kit.text import plain
from visrec.ui.labs.skin import classic, default, fairness
from visrec.ui.labs.skin.inputs import Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

THUMBNAIL, WORDS = 112, 560  # widths in pixels; three thumbnails fit across a phone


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
    """The two overlays, large. Under them their masks and the photo, small, and a few words."""
    left, right = show.row(2)
    with st.container(horizontal=True, gap="xsmall"):
        first, second, third = (st.container(width=THUMBNAIL) for _ in range(3))
        words = st.container(width=WORDS, gap=None)
    lines = [fairness.verdict(textbook.training, textbook.threshold)]
    with third:
        show.picture(_plain_picture(photo), "Photo")
    # The classic goes first, since it is ready at once.
    places: list[tuple[Method, Any, Any]] = [(textbook, right, second), (better, left, first)]
    for method, large, small in places:
        with large, reporting():
            overlaid, mask, share = _pictures(method, photo, opacity)
            show.picture(overlaid, method.name)
            with small:
                show.picture(mask, f"{method.name} mask")
            lines.insert(0, f"**{method.name}** marks {share:.0%}. {plain(method.note(photo))}")
    words.caption("  \n".join(lines))


@cached("Reading the photo")
def _plain_picture(photo: Photo) -> bytes:
    return show.encode(photo.pixels)


@cached("Finding skin")
def _pictures(method: Method, photo: Photo, opacity: float) -> tuple[bytes, bytes, float]:
    mask = method.mask(photo)
    overlaid = overlay(photo.pixels, mask, opacity=opacity)
    return show.encode(overlaid), show.encode(mask), float(mask.mean())
