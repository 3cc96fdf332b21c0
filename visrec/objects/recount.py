"""Try other numbers of bins, counting the pixels only once: in fine bins, which are then added up.

Half as many bins keep every second edge, so the sums equal what `color_histogram` counts.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from visrec.core.classifier import Images, Masks, pair_with_masks
from visrec.core.histograms import ColorBins, counted_colors, joint_bins
from visrec.data.arrays import Floats, Progress
from visrec.errors import InputError
from visrec.objects.classic import ColorHistogram
from visrec.objects.options import check_size

BIN_COUNTS = (1, 2, 4, 8, 16, 32)


@dataclass(frozen=True, eq=False)
class FineCounts:
    """The pixels of N pictures in fine bins. Most bins are empty, so only the others are kept."""

    describer: ColorHistogram
    filled: list[NDArray[np.uint16]]  # for each picture, the bins that hold a pixel
    counts: list[NDArray[np.uint32]]  # and how many each holds
    extras: list[list[Floats]]  # its histograms of texture and shape, which have no bins to choose


def count_finely(
    describer: ColorHistogram, images: Images, masks: Masks = None, progress: Progress | None = None
) -> FineCounts:
    fine, pairs = FineCounts(describer, [], [], []), pair_with_masks(images, masks)
    for done, (image, mask) in enumerate(pairs, 1):
        counts = np.bincount(describer.bins.of_pixels(counted_colors(image, mask)[None]).ravel())
        fine.filled.append(np.flatnonzero(counts).astype(np.uint16))
        fine.counts.append(counts[counts > 0].astype(np.uint32))
        fine.extras.append(describer.extras(image, mask))
        if progress:
            progress(done / len(pairs))
    return fine


def with_fewer_bins(describer: ColorHistogram, shape: tuple[int, ...]) -> ColorHistogram:
    """The same describer with this many bins on each axis."""
    fine, edges = describer.bins, []
    for all_edges, had, wanted in zip(fine.edges, fine.shape, shape, strict=True):
        if had % wanted:
            raise InputError(f"{had} bins cannot be added up into {wanted}.")
        edges.append(all_edges[had // wanted - 1 :: had // wanted])
    return replace(describer, bins=ColorBins(fine.space, tuple(edges)))


def added_up(fine: FineCounts, shape: tuple[int, ...]) -> Floats:
    """What `with_fewer_bins` gives for each picture, (N, D), with no recount."""
    had, size = fine.describer.bins.shape, int(np.prod(shape))
    check_size(len(fine.counts), size)
    places = zip(np.indices(had).reshape(len(had), -1), had, shape, strict=True)
    coarse_bin = joint_bins((place * wanted // old for place, old, wanted in places), shape)
    rows = []
    for filled, counts, extras in zip(fine.filled, fine.counts, fine.extras, strict=True):
        sums = np.bincount(coarse_bin.take(filled), counts, size)
        parts = [sums / sums.sum(), *extras]
        rows.append((np.concatenate(parts) / len(parts)).astype(np.float32))
    return np.array(rows)
