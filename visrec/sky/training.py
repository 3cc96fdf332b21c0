"""The photos and masks that both sky methods learn from: checking them, and their colors."""

from collections.abc import Sequence

import numpy as np

from visrec.core.classifier import count_images, pair_with_masks
from visrec.data.arrays import Colors, Image, Mask, as_mask, as_rgb
from visrec.errors import InputError

MAX_PIXELS = 40_000  # a side; k-means sees a fair sample of any more


def split_labels(
    photos: Sequence[Image], masks: Sequence[Mask], known: Sequence[Mask] | None = None
) -> list[tuple[Image, Mask, Mask]]:
    """Check a training set, and give each RGB photo with its sky and its not-sky pixels."""
    if count_images(photos) == 0:
        raise InputError("There is no photo to learn from. Pass at least one, with its mask.")
    examples = []
    pairs, labeled_parts = pair_with_masks(photos, masks), pair_with_masks(photos, known)
    for (photo, mask), (_, labeled) in zip(pairs, labeled_parts, strict=True):
        if mask is None:
            raise InputError("A photo has no mask. Give each one a mask that is true for sky.")
        photo = as_rgb(photo)
        sky = as_mask(mask, photo.shape)
        rest = ~sky
        if labeled is not None:
            labeled = as_mask(labeled, photo.shape)
            sky, rest = sky & labeled, rest & labeled
        examples.append((photo, sky, rest))
    if not any(sky.any() for _, sky, _ in examples):
        raise InputError("Only one class is labeled: no pixel is sky. Mark some sky too.")
    if not any(rest.any() for _, _, rest in examples):
        raise InputError("Only one class is labeled: all of it is sky. Mark some ground too.")
    return examples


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
