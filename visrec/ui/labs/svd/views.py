"""What the viewers draw, for every stop of their dials."""

import numpy as np

from visrec import svd
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.style import BLUE, ORANGE, RED
from visrec.svd.decomposition import smallest_by_both_routes
from visrec.svd.two_classes import fisher_ratio
from visrec.ui.labs.svd import planes, plots, work
from visrec.ui.labs.svd.work import RANKS, SIZES, Clouds
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

PIECES_SHOWN = 3  # of a matrix, side by side
PIECES_PLAYED = 20  # of a photo
GAPS = tuple(10.0**-power for power in range(1, 11))
ANGLES = tuple(range(0, 180, 5))


@cached("Drawing")
def matrix(text: str, decimals: int = 2) -> Layer:
    found, frames = work.decompose(text), []
    for k in range(found.rank + 1):
        panels = {
            f"M, of rank {found.rank}": found.matrix,
            f"The closest of rank {k}": found.approximation(k),
            f"The difference: error {found.errors[k]:.6g}": found.residual(k),
        }
        frames.append(plots.heatmaps(panels, float(np.abs(found.matrix).max()), decimals))
    return layers.frames("svd-k", frames)


@cached("Drawing")
def pieces(text: str) -> str:
    found = work.decompose(text)
    panels = {"M =": found.matrix}
    for k in range(1, min(found.rank, PIECES_SHOWN) + 1):
        more = " +" * (k < found.rank) + " …" * (k == PIECES_SHOWN < found.rank)
        panels[f"piece {k}{more}"] = found.approximation(k) - found.approximation(k - 1)
    return plots.heatmaps(panels, float(np.abs(found.matrix).max()))


@cached("Drawing")
def matrix_errors(text: str) -> Layer:
    errors = work.decompose(text).errors
    frames = [
        plots.by_rank(f"At rank {k} the error is", errors, k, ".6g", ORANGE)
        for k in range(len(errors))
    ]
    return layers.frames("svd-k", frames)


@cached("Drawing")
def lost_digits() -> Layer:
    frames = []
    for gap in GAPS:
        true, by_hand = smallest_by_both_routes(np.array([[1, 1], [1, 1 + gap]]))
        off = abs(by_hand - true) / true
        color = RED if off > 0.001 else "inherit"
        frames.append(
            f"<p>With ε = {gap:.10f}".rstrip("0") + ", the smaller singular value is</p>"
            f"<p><big><b>{true:.14f}</b></big> from M itself, and</p>"
            f'<p><big><b style="color: {color}">{by_hand:.14f}</b></big> from MᵀM,</p>'
            f"<p>which is <b>{off:.1%}</b> off.</p>"
        )
    return layers.frames("gap", frames)


@cached("Rebuilding the photo")
def photo_by_rank(photo: Photo) -> tuple[Layer, Layer, Layer]:
    """The photo, the sum of its first k pieces, and what that sum costs and saves."""
    found = work.compress(photo)
    ranks = np.minimum(RANKS, found.max_rank)
    kept = (np.arange(ranks[-1]) < ranks[:, None]).astype(float)
    figures = [
        plots.by_rank(f"Rank {k}: error", found.errors[ranks], stop, ".1%", ORANGE)
        + plots.by_rank("Storage", found.storage[ranks], stop, ".1%", BLUE)
        for stop, k in enumerate(ranks)
    ]
    rebuilt = layers.outer_sum(*_terms(found, ranks[-1]), {"svd-photo-k": kept})
    return layers.picture(work.pixels(photo)), rebuilt, layers.frames("svd-photo-k", figures)


@cached("Rebuilding the photo")
def building_up(photo: Photo) -> tuple[Layer, Layer, Layer]:
    """Each of the first pieces alone, their sum so far, and a sentence."""
    found = work.compress(photo)
    count = min(PIECES_PLAYED, found.max_rank)
    columns, rows = _terms(found, count)
    total = layers.outer_sum(columns, rows, {"pieces": np.tri(count)})
    columns, rows = (np.insert(x, count, 1, axis=1) for x in (columns, rows))  # one flat piece
    gray = 128 * (np.arange(count) > 0)  # every piece but the first is negative in places
    piece = layers.outer_sum(columns, rows, {"pieces": np.column_stack([np.eye(count), gray])})
    words = [f"<p><b>{caption(found, k)}</b></p>" for k in range(1, count + 1)]
    return piece, total, layers.frames("pieces", words)


def caption(found: svd.Compression, k: int) -> str:
    return f"Rank {k}: error {found.errors[k]:.1%}, storage {found.storage[k]:.1%}"


@cached("Drawing")
def directions(sizes: tuple[int, int], spread: float, correlations: tuple[float, ...]) -> Layer:
    frames = []
    for rho in correlations:
        found = work.two_classes((sizes, spread, rho))
        words = f"<p>The directions are <b>{found.pca.angle_to(found.fisher):.0f}° apart</b>.</p>"
        frames.append(words + planes.directions_plane(found, _reach(spread)))
    return layers.frames("lda-rho", frames)


@cached("Drawing")
def whitened(sizes: tuple[int, int], spread: float, correlations: tuple[float, ...]) -> Layer:
    each = (work.two_classes((sizes, spread, rho)) for rho in correlations)
    return layers.frames("lda-rho", map(planes.whitened_plane, each))


@cached("Drawing")
def boundaries(size_0: int, spread: float, correlation: float) -> Layer:
    frames = []
    for size_1 in SIZES:
        found = work.two_classes(((size_0, size_1), spread, correlation))
        gap = f"are {found.boundary_gap:.3f} apart" if found.boundary_gap > 1e-9 else "coincide"
        plane = planes.boundaries_plane(found, _reach(spread))
        frames.append(f"<p>The boundaries <b>{gap}</b>.</p>{plane}")
    return layers.frames("lda-size-1", frames)


@cached("Drawing")
def turning(clouds: Clouds) -> Layer:
    found, frames = work.two_classes(clouds), []
    for angle in np.radians(ANGLES):
        direction = np.array([np.cos(angle), np.sin(angle)])
        ratio = fisher_ratio(direction, found.lda)
        frames.append(
            f"<p>Spread between the classes ÷ spread within them: <b>{ratio:.2f}</b></p>"
            + planes.turned_plane(found, direction)
        )
    return layers.frames("angle", frames)


def _terms(found: svd.Compression, count: int) -> tuple[np.ndarray, np.ndarray]:
    return found.left[:, :, :count].transpose(0, 2, 1), found.right[:, :count]


def _reach(spread: float) -> int:
    """Axes that hold the points of every frame, so that they stand still."""
    return int(np.ceil(1 + 3.5 * spread))
