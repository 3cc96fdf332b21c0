"""Describe a picture by its small patches, wherever they lie: dense SIFT pooled by VLAD.

Lowe 2004 for the patch descriptor; Jégou et al. 2010 for the pooling.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from visrec.core.matchers import unit_rows
from visrec.core.texture import orientation_histograms
from visrec.data.arrays import Floats
from visrec.data.bundled import MODELS
from visrec.errors import InputError

ORIENTATIONS = 8
_FAINT = 0.01  # gradients well below this are noise, and their patches stay near zero


def edge_cells(brightness: Floats, cell: int) -> Floats:
    """Mean gradient by direction in cells of `cell` pixels: (H / cell, W / cell, ORIENTATIONS)."""
    rows, columns = brightness.shape[0] // cell, brightness.shape[1] // cell
    whole_cells = brightness[: rows * cell, : columns * cell]
    sums = orientation_histograms(whole_cells, (rows, columns), ORIENTATIONS, signed=True)
    return sums.astype(np.float32) / (2 * cell * cell)


def patches_of(cells: Floats, side: int, scales: int = 2, step: int = 1) -> list[Floats]:
    """Overlapping patches of `side` x `side` blocks, where a block averages 2 x 2 cells.

    Takes cells (rows, columns, F) and gives, for each scale, (patches, side * side, F). Each scale
    has blocks twice as wide as the one before; `step` thins out the patches of the first.
    """
    patches: list[Floats] = []
    for _ in range(scales):
        pairs = cells[1:] + cells[:-1]
        blocks = (pairs[:, 1:] + pairs[:, :-1]) / 4
        span = 2 * side - 1
        windows = np.lib.stride_tricks.sliding_window_view(blocks, (span, span), axis=(0, 1))
        chosen = windows[::step, ::step, :, ::2, ::2].transpose(0, 1, 3, 4, 2)
        patches.append(chosen.reshape(-1, side * side, cells.shape[2]))
        cells, step = blocks[::2, ::2], 1
    return patches


def root_sift(edge_patches: Floats) -> Floats:
    """Edge patches (n, blocks, ORIENTATIONS) as rows that contrast does not change."""
    rows = edge_patches.reshape(len(edge_patches), -1)
    totals = rows @ np.ones(rows.shape[1], np.float32) + _FAINT * edge_patches.shape[1]
    return np.sqrt(rows / totals[:, None])


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Typical patches, found by k-means after whitening."""

    mean: Floats  # the mean patch, (F,)
    whitening: Floats  # (F, d)
    words: Floats  # (k, d)

    def __post_init__(self) -> None:
        if self.words.ndim != 2 or self.whitening.shape != self.mean.shape + self.words.shape[1:]:
            raise InputError("The vocabulary's mean, whitening and words differ in size.")

    def pool(self, patches: Floats, weights: Floats) -> Floats:
        """How the patches (n, F) differ from their nearest words, summed by word: (k * d,)."""
        from scipy.sparse import csc_array

        points = patches @ self.whitening - self.mean @ self.whitening
        closeness = points @ self.words.T
        closeness -= (self.words**2).sum(axis=1) / 2
        nearest = closeness.argmax(axis=1)
        offsets = points - self.words[nearest]
        votes = weights / (np.sqrt(np.einsum("nd,nd->n", offsets, offsets)) + 1e-6)
        shape = len(self.words), len(points)
        sums = csc_array((votes, nearest, np.arange(len(points) + 1)), shape) @ offsets
        # Both roots keep a pattern that repeats all over the picture from drowning the rest.
        damped = np.sign(sums) * np.sqrt(np.abs(sums))
        damped /= np.sqrt(np.linalg.norm(damped, axis=1, keepdims=True)) + 1e-6
        return unit_rows(damped.ravel())


@cache
def shipped_vocabulary(name: str) -> Vocabulary:
    """The "objects" or "scenes" vocabulary, which scripts/fit_vocabularies.py makes."""
    with np.load(MODELS / f"{name}_vocabulary.npz", allow_pickle=False) as arrays:
        return Vocabulary(**arrays)
