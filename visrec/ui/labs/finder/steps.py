"""Each step of both searches."""

import streamlit as st

from visrec.core.pca import fit_pca, principal_axes
from visrec.faces import search
from visrec.faces.eigenfaces import face_rows
from visrec.faces.finder import fft_search
from visrec.faces.finder.boxes import Box, rescaled, suppress
from visrec.faces.finder.refined import cascade
from visrec.faces.finder.refined.network import Network
from visrec.plots.overlays import stretch
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.labs.faces.plots import levels
from visrec.ui.labs.finder import plots, work
from visrec.ui.labs.finder.result import crop, source_of
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

SHOWN_EIGENFACES = 10


def classic_steps(photo: Photo, classic: ClassicSearch, boxes: list[Box]) -> None:
    height, width = window = classic.space.window
    with step(
        "Classic 1. Learn face space",
        f"From {source_of(classic.space)}, shrunk to {width} × {height} pixels. "
        "The mean face is m, and the eigenfaces are the rows of V.",
        source=(face_rows, fit_pca, principal_axes),
    ):
        show.picture(_face_space_picture(classic.space), "The mean face and the first eigenfaces")

    with step(
        "Classic 2. Resize and slide",
        "The window keeps its size and visits every pixel. The smaller the scale, the larger the "
        "faces that fit in it.",
        source=(search.scale_range, search.at_scale, search.error_maps),
    ):
        scales = classic.scales
        ends = tuple(sorted({scales[0], scales[len(scales) // 2], scales[-1]}))
        shown = ", ".join(f"{scale:g}" for scale in ends)
        show.picture(_scales_picture(photo, ends, window), f"Scales {shown}; {len(scales)} in all")

    with step(
        "Classic 3. Score each window",
        "Give it a training face's brightness and contrast, and call it w. Its projection p is the "
        "nearest point in face space. This is the photo's best window.",
        r"\begin{aligned} p &= m + V^\top V (w - m) \\ \text{distance} &= \lVert w - p \rVert \\"
        r"\text{variant} &= \frac{\lVert w - p \rVert \, \lVert w - m \rVert}{\text{var}(w)}"
        r"\end{aligned}",
        (search.examine, fft_search.tile_errors),
    ):
        show_window(work.best_window(photo, classic))

    with step(
        "Classic 4. Keep the best n",
        "Take the least error, strike out every window that overlaps it in the photo, and repeat. "
        "Nothing says when to stop, so even an empty room gets n boxes.",
        source=search.best_boxes,
    ):
        crop(photo, boxes, "Classic")


def refined_steps(photo: Photo) -> None:
    found = work.by_cascade(photo)
    glanced, passed = _stage_pictures(photo)
    with step(
        "Refined 1. Glance everywhere",
        "A quick network sees windows of every size, shrunk to 12 pixels. A careful one sees those "
        "that pass, at 24 pixels. Both learned from faces and from their own false alarms, and "
        "both nudge the window toward the face.",
        source=(cascade.Cascade.stages, cascade.scan, Network.__call__),
    ):
        left, right = show.row(2)
        with left:
            show.picture(glanced, f"{len(found.glanced.odds):,} pass the quick network")
        with right:
            show.picture(passed, f"{len(found.passed.odds):,} get a last, close look")

    with step(
        "Refined 2. Merge and decide",
        f"The windows on one face become one box. A score of {cascade.CONFIDENT} or more counts. "
        "The last few here are the runners-up, which fell short.",
        source=(cascade.Cascade.merge, suppress),
    ):
        crop(photo, rescaled(found.ranked, found.size, work.screen_size(photo)))


def show_window(window: search.Window) -> None:
    row = plots.side_by_side([window.pixels, levels(window.normalized), levels(window.projection)])
    errors = f"Distance {window.distance:,.0f}; variant {window.variant:,.0f}"
    with st.container(width=360):
        show.picture(row, f"The window, w and p. {errors}", crisp=True)


@cached("Drawing")
def _face_space_picture(chosen: FaceSpace) -> bytes:
    space = chosen.fit()
    first = [stretch(row.reshape(space.shape)) for row in space.components[:SHOWN_EIGENFACES]]
    blanks = [first[0] * 0 + 128] * (SHOWN_EIGENFACES - len(first))
    strip = plots.side_by_side([levels(space.mean_face), *first, *blanks])
    return show.encode(strip.repeat(4, axis=0).repeat(4, axis=1), crisp=True)


@cached("Drawing")
def _scales_picture(photo: Photo, scales: tuple[float, ...], window: tuple[int, int]) -> bytes:
    return show.encode(plots.scales_picture(photo.pixels, scales, window))


@cached("Drawing")
def _stage_pictures(photo: Photo) -> list[bytes]:
    found = work.by_cascade(photo)
    return [
        show.encode(plots.many_windows(photo.pixels, stage.corners, found.size))
        for stage in (found.glanced, found.passed)
    ]
