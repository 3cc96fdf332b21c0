"""What tells sky from other things of the same color, measured on a coarse grid of cells.

The grid has the same size whatever the photo's resolution, and so do the cues. Each is a (h, w)
map under a plain name, scaled so that a difference of 1 is a large one.
"""

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from visrec.core.color import rgb_to_lab
from visrec.core.histograms import joint_bins, joint_histogram
from visrec.data.arrays import Floats, Image, Mask, resize

Cues = dict[str, Floats]

CELLS = 12_288  # 128 x 96 for a 4:3 photo
MIN_CELLS_A_SIDE = 16
FRAME = 3  # cells at the top and bottom that may be a scan's border, not the scene
NOISE = 1.0  # a CIELAB step this small is no edge


def grid_shape(shape: tuple[int, ...]) -> tuple[int, int]:
    """Rows and columns of the grid: square cells, unless the photo is a thin strip."""
    rows = round((CELLS * shape[0] / shape[1]) ** 0.5)
    rows = min(max(rows, MIN_CELLS_A_SIDE), CELLS // MIN_CELLS_A_SIDE)
    return rows, CELLS // rows


def measure_cues(photo: Image) -> Cues:
    """All cues of an RGB photo: color, texture, position and surroundings."""
    rows, columns = grid_shape(photo.shape)
    detail = rgb_to_lab(resize(photo, 2 * rows, 2 * columns))
    lab = _halve(detail)
    cues = {
        "lightness": lab[..., 0] / 25 - 2,
        "redness": np.arcsinh(lab[..., 1] / 8),
        "yellowness": np.arcsinh(lab[..., 2] / 8),
        "height": np.linspace(2, -2, rows)[:, None],
        **_texture(detail[..., 0]),
        **_barriers(lab),
    }
    cues["against the brightest"] = cues["lightness"] - np.quantile(cues["lightness"], 0.95)
    for name in ("lightness", "redness", "yellowness", "texture"):
        cues[f"{name} above"] = mean_above(cues[name])
        cues[f"{name} below"] = mean_below(cues[name])
        cues[f"{name} of the photo"] = cues[name].mean(keepdims=True)
    cues["texture of the row"] = cues["texture"].mean(axis=1, keepdims=True)
    cues["upright edges of the photo"] = cues["upright edges"].mean(keepdims=True)
    cues["darkest above"] = np.minimum.accumulate(_unframed(cues["lightness"]))
    for name in ("height", "texture", "barrier to the top"):
        cues[f"{name} of this color"] = mean_of_similar_colors(cues[name], cues)
    return {name: np.broadcast_to(cue, (rows, columns)).astype("f4") for name, cue in cues.items()}


def as_table(cues: Cues) -> Floats:
    """One row a cell and one column a cue."""
    return np.stack([cue.ravel() for cue in cues.values()], dtype=np.float32).T


def mean_above(values: Floats) -> Floats:
    """For each cell, the mean of its column from the top down to it."""
    return np.cumsum(values, axis=0) / np.arange(1, len(values) + 1)[:, None]


def mean_below(values: Floats) -> Floats:
    """For each cell, the mean of its column from it down to the bottom."""
    return mean_above(values[::-1])[::-1]


def mean_of_similar_colors(values: Floats, cues: Cues) -> Floats:
    """For each cell, the mean of `values` over the cells of about its color, wherever they lie."""
    axes = [cues["lightness"] * 6, cues["redness"] * 4, cues["yellowness"] * 4]
    bins = [np.round(axis - axis.min()).astype(int) for axis in axes]
    shape = [axis.max() + 1 for axis in bins]
    index = joint_bins(bins, shape)

    def pooled(weights: Floats) -> Floats:
        histogram = joint_histogram(index, shape, weights)
        return ndimage.gaussian_filter(histogram, 0.8, mode="constant").take(index)

    return pooled(np.broadcast_to(values, index.shape)) / pooled(np.ones(index.shape))


def _texture(lightness: Floats) -> Cues:
    """How busy the surroundings are at three scales, and in which direction."""
    down, across = (np.abs(change) for change in np.gradient(lightness))
    edges = _halve(np.hypot(down, across))
    grain = _halve(np.abs(ndimage.laplace(lightness)))

    def level(energy: Floats, sigma: float) -> Floats:
        return ndimage.gaussian_filter(np.log(energy + 0.15), sigma)

    return {
        "edge": level(edges, 0),
        "texture": level(edges, 1.5),
        "wide texture": level(edges, 5),
        "calmest nearby": level(ndimage.minimum_filter(edges, 5), 1),
        "sharpest nearby": level(ndimage.maximum_filter(grain, 7), 1),
        "grain": level(grain, 1.5),
        "level edges": level(_halve(down), 3),
        "upright edges": level(_halve(across), 3),
    }


def _barriers(lab: Floats) -> Cues:
    """How much edge separates each cell from the top and the bottom. Sky is open to the top."""
    down = np.linalg.norm(np.diff(lab, axis=0), axis=-1)
    across = np.linalg.norm(np.diff(lab, axis=1), axis=-1)
    top = np.zeros(lab.shape[:2], bool)
    top[:FRAME] = True
    paths = _grid_graph(down, across)

    step = np.pad(down, ((1, 0), (0, 0)))
    step[:FRAME] = step[-FRAME:] = 0
    horizon = ndimage.uniform_filter1d(np.diff(lab, axis=0, prepend=lab[:1]), 25, axis=1)
    horizon = np.linalg.norm(horizon, axis=-1) * (step > 0)
    return {
        "barrier to the top": np.log1p(_shortest_paths(paths, top)) - 2,
        "barrier to the bottom": np.log1p(_shortest_paths(paths, top[::-1])) - 2,
        "strongest edge above": np.log1p(np.maximum.accumulate(step)) - 2,
        "strongest edge below": np.log1p(np.maximum.accumulate(step[::-1])[::-1]) - 2,
        "strongest horizon above": np.log1p(np.maximum.accumulate(horizon)) - 1,
    }


def _grid_graph(down: Floats, across: Floats) -> sparse.csr_array:
    """Join each cell to the one below and the one to its right, at the cost of the color step."""
    cells = np.arange(len(across) * down.shape[1]).reshape(len(across), -1)
    starts = np.concatenate([cells[:-1], cells[:, :-1]], axis=None)
    ends = np.concatenate([cells[1:], cells[:, 1:]], axis=None)
    costs = np.maximum(np.concatenate([down, across], axis=None) - NOISE, 0.01)
    return sparse.csr_array((costs, (starts, ends)), shape=(cells.size, cells.size))


def _shortest_paths(graph: sparse.csr_array, sources: Mask) -> Floats:
    lengths = dijkstra(graph, directed=False, indices=np.flatnonzero(sources), min_only=True)
    return lengths.reshape(sources.shape)


def _unframed(values: Floats) -> Floats:
    return np.pad(values[FRAME:], ((FRAME, 0), (0, 0)), mode="edge")


def _halve(values: Floats) -> Floats:
    return (values[::2, ::2] + values[1::2, ::2] + values[::2, 1::2] + values[1::2, 1::2]) / 4
