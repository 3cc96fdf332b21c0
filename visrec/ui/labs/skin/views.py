"""What the viewer is sent: each method's mask at every stop of its slider, and its numbers."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Image, Mask, resize, shrink
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.overlays import HIGHLIGHT, Color
from visrec.ui.kit import viewer
from visrec.ui.labs.skin.work import CUTS, THRESHOLDS, ClassicSkin, SkinMethod
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

VIEW_SIDE, STEP_SIDE = 512, 384  # pixels


@dataclass(frozen=True)
class Marks:
    """All of a method's masks in one map: the stop of its slider at which each pixel changes."""

    dial: str
    when: Literal["from", "before"]
    count: int
    levels: NDArray[np.uint8]

    def masks(self) -> list[Mask]:
        return [(self.levels <= stop) == (self.when == "from") for stop in range(self.count)]

    def tint(self, color: Color = HIGHLIGHT, within: Mask | bool = True) -> Layer:
        never = self.count if self.when == "from" else 0
        return layers.tint(self.dial, np.where(within, self.levels, never), self.when, color)


def at_any_stop(method: SkinMethod) -> SkinMethod:
    """The method without its slider's value, so that one cached result serves every value."""
    if isinstance(method, ClassicSkin):
        return replace(method, threshold=0)
    return replace(method, cut=0)


@cached("Finding skin")
def marks(method: SkinMethod, photo: Photo, side: int) -> Marks:
    pixels = small(photo, side)
    if isinstance(method, ClassicSkin):
        levels = np.searchsorted(THRESHOLDS, method.training.space.distance(pixels), "right")
        return Marks("threshold", "from", len(THRESHOLDS), levels.astype(np.uint8))
    chance = resize(method.skin_map(photo).probability, *pixels.shape[:2])
    return Marks("cut", "before", len(CUTS), np.searchsorted(CUTS, chance).astype(np.uint8))


@cached("Reading the photo")
def small(photo: Photo, side: int) -> Image:
    return shrink(photo.pixels, side)


@cached("Reading the photo")
def backdrop(photo: Photo, side: int = STEP_SIDE) -> Layer:
    return layers.picture(small(photo, side))


def show_marked(method: SkinMethod, photo: Photo, key: str, side: int = STEP_SIDE) -> None:
    """The photo with the method's mask on it, under the share that it marks."""
    tint, shares = _marked(at_any_stop(method), photo, side)
    viewer.view(shares, key=f"{key}-share")
    alt = f"The skin that the {method.name.lower()} method finds"
    viewer.view(backdrop(photo, side), layers.faded(tint, "opacity"), key=key, alt=alt)


@cached("Finding skin")
def _marked(method: SkinMethod, photo: Photo, side: int) -> tuple[Layer, Layer]:
    found = marks(method, photo, side)
    shares = (np.count_nonzero(mask) / mask.size for mask in found.masks())
    words = (layers.large(f"{share:.0%}", "marked as skin") for share in shares)
    return found.tint(), layers.frames(found.dial, words)
