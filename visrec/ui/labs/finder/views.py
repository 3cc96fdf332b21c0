"""What the viewers draw: a photo's boxes at each stop of a slider, and the window on its tour."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from visrec.data.arrays import Image, as_gray, fitted_shape, resize, shrink
from visrec.faces import search
from visrec.faces.finder.boxes import Box, hits
from visrec.faces.finder.tour import Visit, tour
from visrec.plots import layers, style
from visrec.plots.layers import Layer
from visrec.ui.kit import ladder
from visrec.ui.labs.finder import plots, work
from visrec.ui.labs.finder.work import ClassicSearch
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

TOUR, TOUR_WINDOWS = "window", 48
WIDE, NARROW = 720, 520  # pixels a side: the page has many copies of the photo


class Kept(NamedTuple):
    """A search's boxes, best first, and how many of them each stop of its slider keeps."""

    method: str
    dial: str
    boxes: list[Box]
    counts: list[int]
    frames: Layer
    verdicts: Layer


@cached("Drawing")
def backdrop(photo: Photo, side: int = WIDE) -> Layer:
    return layers.picture(shrink(photo.pixels, side))


@cached("Drawing")
def classic_boxes(photo: Photo, classic: ClassicSearch, cut: float, look: work.Look) -> Kept:
    boxes = work.by_classic(photo, classic)
    found = look(photo).faces(work.screen_size(photo), cut)
    is_right = hits(boxes, np.array([box[:4] for box in found]))
    counts = [min(n, len(boxes)) for n in range(1, work.MOST_BOXES + 1)]
    verdicts = [f"{sum(is_right[:n])} of {n} box{'es' * (n > 1)} on a face" for n in counts]
    return _kept(photo, "Classic", "boxes", boxes, counts, verdicts)


@cached("Looking for faces")
def refined_boxes(photo: Photo, look: work.Look) -> Kept:
    boxes = look(photo).faces(work.screen_size(photo), work.CUTS[0])
    counts = [sum(box.score >= cut for box in boxes) for cut in work.CUTS]
    verdicts, tilted = [*map(faces_found, counts)], look is work.by_cascade
    return _kept(photo, "Refined", "cut", boxes, counts, verdicts, tilted)


def faces_found(count: int) -> str:
    return f"{count} face{'s' * (count > 1)} found" if count else "No face found"


def _kept(
    photo: Photo,
    method: str,
    dial: str,
    boxes: list[Box],
    counts: list[int],
    verdicts: list[str],
    tilted: bool = False,
) -> Kept:
    shapes = plots.shapes(photo.pixels, boxes, tilted=tilted)
    drawn = [plots.svg(shapes[:n], plots.COLORS[method], work.screen_size(photo)) for n in counts]
    words = layers.frames(dial, map(plots.large, verdicts))
    return Kept(method, dial, boxes, counts, layers.frames(dial, drawn), words)


@cached("Drawing")
def ladder_boxes(photo: Photo, classic: ClassicSearch) -> tuple[Layer, int]:
    """Each stop's best boxes, and how many: as many as the last stop is sure of, or else three."""
    count = len(work.by_cascade(photo).faces(work.screen_size(photo))) or 3
    drawn = []
    for stop, boxes in enumerate(work.at_each_stop(photo, classic, count)):
        color = plots.COLORS["Classic" if stop < 2 else "Refined"]
        drawn.append(plots.svg(plots.shapes(photo.pixels, boxes), color, work.screen_size(photo)))
    return layers.frames(ladder.DIAL, drawn), count


@cached("Drawing")
def reach(
    photo: Photo, window: tuple[int, int], dial: str, scales: tuple[float, ...]
) -> tuple[Layer, Layer]:
    """For each stop of a scale's slider: the face that would fill the window, and its height."""
    size, is_min = work.screen_size(photo), dial == "min-scale"
    color, drawn, words = style.rgb(style.YELLOW if is_min else style.PINK), [], []
    for scale in scales:
        half = np.divide(window[::-1], 2 * scale)
        box = np.hstack([np.divide(size, 2) - half, np.divide(size, 2) + half])
        drawn.append(plots.svg(plots.shapes(photo.pixels, [box.tolist()]), color, size))
        words.append(
            f'<span style="color: {style.css(color)}">■</span> {"Min" if is_min else "Max"} scale '
            f"{scale:g} finds faces <b>{window[0] / scale:.0f} pixels</b> tall."
        )
    return layers.frames(dial, drawn), layers.frames(dial, words)


class WindowTour(NamedTuple):
    pyramid: list[Layer]
    arithmetic: Layer
    stops: int
    best: int


@cached("Following the window")
def window_tour(photo: Photo, classic: ClassicSearch) -> WindowTour:
    """The window on three scales of the photo. It starts where the variant is smallest."""
    maps = work.spread(work.all_maps(photo, classic), 3)
    space = classic.space.fit()
    visits = list(tour(photo.pixels, space, maps, TOUR_WINDOWS))
    levels = [search.at_scale(as_gray(photo.pixels), level.scale) for level in maps]
    picture = plots.side_by_side(levels)
    corners = plots.corners_in_row(levels)
    places = np.array([corners[each.level] + (each.left, each.top) for each in visits])
    boxes = np.hstack([places, places + space.shape[::-1]]).tolist()
    size = picture.shape[1], picture.shape[0]
    shapes = plots.shapes(picture, boxes)
    drawn = [plots.svg([shape], plots.COLORS["Classic"], size) for shape in shapes]

    best = int(np.argmin([each.window.variant for each in visits]))
    centers = (places + np.divide(space.shape[::-1], 2)) / size
    pointer = layers.pointer(
        TOUR, plots.nearest(centers, size), start=centers[best].tolist(), ring=False
    )
    pyramid = [layers.picture(picture), layers.frames(TOUR, drawn), pointer]
    arithmetic = layers.frames(TOUR, _cards(visits, [level.scale for level in maps]))
    return WindowTour(pyramid, arithmetic, len(visits), best)


def _cards(visits: Sequence[Visit], scales: Sequence[float]) -> list[str]:
    farthest = max(each.window.distance for each in visits) or 1
    return [
        plots.window_card(
            each.window,
            f"Distance {each.window.distance:,.0f}",
            f"at scale {scales[each.level]:g}. Smaller is more like a face.",
            each.window.distance / farthest,
        )
        for each in visits
    ]


@cached("Drawing")
def score_maps(
    photo: Photo, space: work.FaceSpace, scales: tuple[float, ...], variant: bool
) -> tuple[Layer, Layer]:
    """For each stop of the slider "map-scale": the map of errors, and its best window."""
    shape = fitted_shape(photo.pixels.shape, NARROW)
    pictures: list[Image] = []
    cards = []
    for scale in scales:
        (level,) = work.maps_at(photo, space, scale, variant)
        pictures.append(resize(plots.error_picture(photo.pixels, level, space.window), *shape))
        best = search.best_window(photo.pixels, space.fit(), [level])
        error = f"Variant {best.variant:,.0f}" if variant else f"Distance {best.distance:,.0f}"
        cards.append(plots.window_card(best, error, "for the best window, which is framed."))
    return layers.pictures("map-scale", pictures), layers.frames("map-scale", cards)
