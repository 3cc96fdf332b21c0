"""The top of the page: what each method marks."""

import streamlit as st

from visrec.data import weights
from visrec.plots.overlays import overlay
from visrec.ui.kit import answers, rungs, show
from visrec.ui.kit.page import reporting
from visrec.ui.kit.text import plain
from visrec.ui.labs.skin import work
from visrec.ui.labs.skin.work import ClassicSkin, PretrainedSkin, RefinedSkin, SkinMethod
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

THUMBNAIL, WORDS = 104, 440  # widths in pixels


def show_results(
    classic: ClassicSkin, refined: RefinedSkin, photo: Photo, opacity: float
) -> list[SkinMethod]:
    """The overlays, and under them the masks and a few words. Returns the methods that answered."""
    cells = rungs.places(rungs.count())
    with answers.details(), st.container(horizontal=True, gap="xsmall"):
        with st.container(width=THUMBNAIL):
            show.picture(_plain_picture(photo), "Photo")
        thumbnails = [st.container(width=THUMBNAIL) for _ in cells]
        words = st.container(width=WORDS, gap=None)
    best = "Pretrained" if weights.is_available() else "Refined"

    def draw(place: int, method: SkinMethod) -> None:
        with cells[place], reporting():
            overlaid, mask, share = _pictures(method, photo, opacity)
            is_answer = method.name == best and not photo.shared
            rungs.heading(method.name, method.algorithm, f"marks {share:.0%}", is_answer=is_answer)
            show.picture(overlaid, alt=method.name)
            with thumbnails[place]:
                show.picture(mask, method.name, alt=f"{method.name} mask")
            if note := _note(method, photo):
                words.caption(f"**{method.name}** {note}")

    draw(0, classic)
    draw(1, refined)
    methods = work.with_network([classic, refined], photo)
    if methods[2:]:
        draw(2, methods[2])
    elif cells[2:]:
        with cells[2]:
            rungs.stand_in()
    return methods


def _note(method: SkinMethod, photo: Photo) -> str:
    if isinstance(method, ClassicSkin):
        audit = work.classic_audit(method.training, method.threshold)
        return (
            f"was fitted on {plain(method.training.name)}. It accepts **{audit.swatches.sum()} of "
            f"10** Monk skin tones, and {audit.non_skin:.1%} of non-skin colors. See Fairness."
        )
    if isinstance(method, PretrainedSkin):
        return ""
    if count := len(method.skin_map(photo).faces):
        return f"adapted to the {'face' if count == 1 else f'{count} faces'} it found."
    return "found no clear face, so it goes by color, texture and the photo's rim."


@cached("Reading the photo")
def _plain_picture(photo: Photo) -> bytes:
    return show.encode(photo.pixels)


@cached("Finding skin")
def _pictures(method: SkinMethod, photo: Photo, opacity: float) -> tuple[bytes, bytes, float]:
    mask = method.mask(photo)
    overlaid = overlay(photo.pixels, mask, opacity=opacity)
    return show.encode(overlaid), show.encode(mask), float(mask.mean())
