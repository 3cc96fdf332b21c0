"""Pictures that both labs of masks, Skin and Sky, draw."""

from collections.abc import Mapping

from visrec.data.arrays import Image, Mask
from visrec.plots.overlays import overlay
from visrec.plots.style import rgb
from visrec.ui.kit import show


def picture_row(pictures: Mapping[str, bytes]) -> None:
    """Encoded pictures side by side, each above its caption."""
    for cell, (caption, picture) in zip(show.row(len(pictures)), pictures.items(), strict=True):
        with cell:
            show.picture(picture, caption)


def inked(photo: Image, masks: Mapping[str, Mask], opacity: float) -> Image:
    """The photo with each mask painted on it. The keys are color codes."""
    for color, mask in masks.items():
        photo = overlay(photo, mask, rgb(color), opacity)
    return photo
