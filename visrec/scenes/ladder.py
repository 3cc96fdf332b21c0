"""From the classic scene recognizer to the refined one, an idea at a time."""

from functools import partial

import numpy as np

from visrec.core.matchers import NearestView, unit_rows
from visrec.core.patches import shipped_vocabulary
from visrec.core.trials import Trial, count_right
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.data.collection.items import Collection
from visrec.scenes import refined
from visrec.scenes.classic import ChannelHistograms


def in_bands(image: Image, mask: Mask | None = None) -> Floats:
    """A joint color histogram for the top, the middle and the bottom."""
    square, _ = refined.squeezed(image)
    return refined.colors(square[::3, ::3])


def with_textures(image: Image, mask: Mask | None = None) -> Floats:
    _, grays = refined.squeezed(image)
    return unit_rows(np.concatenate([refined.textures(grays), 0.4 * in_bands(image)]))


def with_edges(image: Image, mask: Mask | None = None) -> Floats:
    _, grays = refined.squeezed(image)
    parts = [refined.textures(grays), refined.edges(grays), 0.4 * in_bands(image)]
    return unit_rows(np.concatenate(parts))


def with_patches(image: Image, mask: Mask | None = None) -> Floats:
    return refined.SceneLayout(shipped_vocabulary("scenes"))(image)


nearest = partial(NearestView, measure="euclidean")

TRIALS = (
    Trial("Color histograms", ChannelHistograms(8), nearest),
    Trial("Three bands", in_bands, nearest),
    Trial("Textures", with_textures, nearest),
    Trial("Edge directions", with_edges, nearest),
    Trial("Patches", with_patches, nearest),
    Trial("Ridge regression", with_patches, refined.fit_matcher),
)


def climb(
    train: Collection, test: Collection, *, progress: Progress | None = None
) -> dict[str, int]:
    """For each idea, how many test pictures have their own class as the closest."""
    return count_right(TRIALS, train, test, progress)
