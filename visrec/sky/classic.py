"""Sky by visual words, the textbook method.

k-means sums up the colors of the sky in k words, and those of everything else in k more. A pixel
takes the side of its nearest word. Color is all it knows, so water and white walls pass for sky.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from visrec.core.kmeans import kmeans
from visrec.core.speed import map_colors, map_pixels
from visrec.data.arguments import as_whole
from visrec.data.arrays import Colors, Floats, Image, Mask, as_mask
from visrec.data.display import pictures_html
from visrec.sky.training import labeled_colors

MAX_WORDS = 100  # a side


def fit_words(
    photos: Sequence[Image],
    masks: Sequence[Mask],
    k: int = 10,
    *,
    known: Sequence[Mask] | None = None,
) -> "Words":
    """Find k words for the sky and k for the rest.

    Args:
        photos: (H, W, 3) RGB each.
        masks: (H, W) bool each, true for sky.
        k: words a side, from 1 to 100.
        known: (H, W) bool each, true where a pixel is labeled at all. By default all are.

    Returns: Words

    >>> photo = np.array([[[0, 0, 200], [0, 20, 240], [0, 100, 0]]], np.uint8)
    >>> fit_words([photo], [np.array([[True, True, False]])], k=1).words.tolist()
    [[0.0, 10.0, 220.0], [0.0, 100.0, 0.0]]
    """
    k = as_whole(k, "k", 1, MAX_WORDS)
    sky, rest = labeled_colors(photos, masks, known)
    return Words(np.concatenate([dark_to_light(kmeans(sky, k)), dark_to_light(kmeans(rest, k))]))


def dark_to_light(words: Floats) -> Floats:
    return words[np.argsort(words.sum(axis=1))]


def distances(pixels: Floats, words: Floats) -> Floats:
    """The Euclidean distance from each of (N, 3) pixels to each word, a row a word."""
    r, g, b = pixels.T
    R, G, B = words.T[..., None]  # columns, so that every word meets every pixel
    return np.sqrt((r - R) ** 2 + (g - G) ** 2 + (b - B) ** 2)


def nearest_word(pixels: Floats, words: Floats) -> NDArray[np.intp]:
    """The index of each pixel's nearest word."""
    return distances(pixels, words).argmin(axis=0)


def sky_margin(pixels: Floats, words: Floats) -> Floats:
    """How much nearer the nearest sky word is than the nearest other word."""
    k = len(words) // 2
    to_sky = distances(pixels, words[:k]).min(axis=0)
    to_rest = distances(pixels, words[k:]).min(axis=0)
    return to_rest - to_sky


def is_sky(pixels: Floats, words: Floats) -> Mask:
    """A pixel takes the side of its nearest word."""
    return sky_margin(pixels, words) >= 0


@dataclass(frozen=True, eq=False)
class Words:
    """`words` is (2k, 3) RGB: k for the sky, then k for the rest, each from dark to light."""

    words: Floats

    @property
    def k(self) -> int:
        return len(self.words) // 2

    @property
    def colors(self) -> Colors:
        """The words as colors that a screen can show."""
        return self.words.round().astype(np.uint8)

    def segment(self, photo: Image) -> Mask:
        """Mark the sky in a photo.

        Args:
            photo: (H, W, 3) RGB.

        Returns: (H, W) bool, true where the nearest word is a sky word.
        """

        def leeway(pixels: Floats) -> Floats:
            """Moving a color by one level changes each of its two distances by at most one."""
            return abs(sky_margin(pixels, self.words)) / 2

        return map_colors(photo, lambda pixels: is_sky(pixels, self.words), leeway).view(bool)

    def nearest(self, photo: Image) -> NDArray[np.uint8]:
        """The index of each pixel's nearest word, (H, W)."""
        return map_colors(photo, lambda pixels: nearest_word(pixels, self.words))

    def redraw(self, photo: Image) -> Image:
        """The photo with each pixel replaced by its nearest word, (H, W, 3)."""
        return self.colors.take(self.nearest(photo), axis=0)

    def margin(self, photo: Image) -> Floats:
        """Each pixel's margin in RGB levels, (H, W): positive for sky."""
        return map_pixels(photo, lambda pixels: sky_margin(pixels, self.words.astype(np.float32)))

    def errors(self, photo: Image, truth: Mask) -> NDArray[np.intp]:
        """How many pixels each word puts on the wrong side of an (H, W) true mask, (2k,)."""
        nearest = self.nearest(photo)
        is_wrong = (nearest < self.k) != as_mask(truth, nearest.shape)
        return np.bincount(nearest[is_wrong], minlength=len(self.words))

    def _repr_html_(self) -> str:
        swatches = self.colors[:, None, None]
        return pictures_html("Sky words, then the others", *swatches, height=40, columns=self.k)
