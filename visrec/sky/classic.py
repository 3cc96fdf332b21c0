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
from visrec.sky.training import split_labels

MAX_WORDS = 100  # a side
MAX_PIXELS = 40_000  # a side; k-means sees a fair sample of any more


@dataclass(frozen=True, eq=False)
class Words:
    """`words` is (2k, 3) RGB: k for the sky, then k for the rest, each from dark to light."""

    words: Floats

    @classmethod
    def from_colors(cls, sky: Colors, rest: Colors, k: int) -> "Words":
        k = as_whole(k, "k", 1, MAX_WORDS)
        sides = kmeans(sky, k), kmeans(rest, k)
        return cls(np.concatenate([words[np.argsort(words.sum(axis=1))] for words in sides]))

    @property
    def colors(self) -> Colors:
        """The words as colors that a screen can show."""
        return self.words.round().astype(np.uint8)

    @property
    def k(self) -> int:
        return len(self.words) // 2

    def segment(self, photo: Image) -> Mask:
        """True where the nearest word is a sky word."""

        def is_sky(colors: Floats) -> Mask:
            remoteness = self._remoteness(colors)
            return remoteness[: self.k].min(axis=0) <= remoteness[self.k :].min(axis=0)

        return map_colors(photo, is_sky).view(bool)

    def nearest(self, photo: Image) -> NDArray[np.uint8]:
        """The index of each pixel's nearest word, (H, W)."""
        return map_colors(photo, lambda colors: self._remoteness(colors).argmin(axis=0))

    def redraw(self, photo: Image) -> Image:
        """The photo with each pixel replaced by its nearest word."""
        return self.colors.take(self.nearest(photo), axis=0)

    def margin(self, photo: Image) -> Floats:
        """How much nearer the nearest sky word is than the nearest other word, in RGB levels."""

        def lead(colors: Floats) -> Floats:
            remoteness = self._remoteness(colors).reshape(2, self.k, -1).min(axis=1)
            to_sky, to_rest = np.sqrt(np.maximum(remoteness + (colors**2).sum(axis=1), 0))
            return (to_rest - to_sky).astype(np.float32)

        return map_pixels(photo, lead)

    def errors(self, photo: Image, truth: Mask) -> NDArray[np.intp]:
        """How many pixels each word puts on the wrong side, (2k,)."""
        nearest = self.nearest(photo)
        is_wrong = (nearest < self.k) != as_mask(truth, nearest.shape)
        return np.bincount(nearest[is_wrong], minlength=len(self.words))

    def _remoteness(self, colors: Floats) -> Floats:
        """|word − color|² less |color|², which is the same for every word, as (2k, N).

        What remains, |word|² − 2 word·color, is one matrix product.
        """
        coefficients = np.column_stack([-2 * self.words, (self.words**2).sum(axis=1)])
        return coefficients @ np.vstack([colors.T, np.ones(len(colors))])


def fit_words(
    photos: Sequence[Image],
    masks: Sequence[Mask],
    k: int = 10,
    known: Sequence[Mask] | None = None,
) -> Words:
    """Find k words on each side of the masks. `known` says which pixels are labeled at all."""
    return Words.from_colors(*labeled_colors(photos, masks, known), k)


def labeled_colors(
    photos: Sequence[Image], masks: Sequence[Mask], known: Sequence[Mask] | None = None
) -> tuple[Colors, Colors]:
    """The colors of the sky and of the rest: all, or a random sample of about MAX_PIXELS each."""
    pictures, skies, rests = zip(*split_labels(photos, masks, known), strict=True)
    return _sample(pictures, skies), _sample(pictures, rests)


def _sample(photos: Sequence[Image], masks: Sequence[Mask]) -> Colors:
    share = min(1, MAX_PIXELS / sum(np.count_nonzero(mask) for mask in masks))
    random = np.random.default_rng(0)
    samples = []
    for photo, mask in zip(photos, masks, strict=True):
        pixels = np.flatnonzero(mask)
        chosen = random.choice(pixels, round(share * len(pixels)), replace=False)
        samples.append(photo[np.unravel_index(chosen, mask.shape)])
    return np.concatenate(samples)
