"""Check the photos and masks that both sky methods learn from."""

from collections.abc import Sequence

from visrec.core.classifier import count_images, pair_with_masks
from visrec.data.arrays import Image, Mask, as_mask, as_rgb
from visrec.errors import InputError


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
