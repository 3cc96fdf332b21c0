"""The top of the page: what each method marks."""

from typing import Any

import streamlit as st

from visrec.plots.overlays import overlay
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting
from visrec.ui.kit.text import plain
from visrec.ui.labs.skin import work
from visrec.ui.labs.skin.work import ClassicSkin, RefinedSkin, SkinMethod
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

THUMBNAIL, WORDS = 112, 560  # widths in pixels; three thumbnails fit across a phone


def show_results(refined: RefinedSkin, classic: ClassicSkin, photo: Photo, opacity: float) -> None:
    """The two overlays, large. Under them their masks and the photo, small, and a few words."""
    left, right = show.row(2)
    with st.container(horizontal=True, gap="xsmall"):
        first, second, third = (st.container(width=THUMBNAIL) for _ in range(3))
        words = st.container(width=WORDS, gap=None)
    audit = work.classic_audit(classic.training, classic.threshold)
    lines = [
        f"It accepts **{audit.swatches.sum()} of 10** Monk skin tones, "
        f"and {audit.non_skin:.1%} of non-skin colors. See Fairness."
    ]
    with third:
        show.picture(_plain_picture(photo), "Photo")
    # The classic goes first, since it is ready at once.
    places: list[tuple[SkinMethod, Any, Any]] = [(classic, right, second), (refined, left, first)]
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
def _pictures(method: SkinMethod, photo: Photo, opacity: float) -> tuple[bytes, bytes, float]:
    mask = method.mask(photo)
    overlaid = overlay(photo.pixels, mask, opacity=opacity)
    return show.encode(overlaid), show.encode(mask), float(mask.mean())
