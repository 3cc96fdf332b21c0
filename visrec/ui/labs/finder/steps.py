"""Each step of both searches, and the classic search's score map."""

from dataclasses import replace

import streamlit as st

from visrec import InputError, faces
from visrec.faces.finder import classic as search
from visrec.faces.finder.boxes import Box, rescaled
from visrec.faces.finder.refined import cascade
from visrec.faces.finder.refined.network import Network
from visrec.plots.overlays import stretch
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.labs.finder import plots, views, work
from visrec.ui.labs.finder.work import WINDOW, Classic
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

SHOWN_EIGENFACES = 10
RUNNERS_UP = 4


def classic_steps(photo: Photo, classic: Classic, boxes: list[Box]) -> None:
    with step(
        "Classic 1. Learn face space",
        f"From {work.TRAINING_PEOPLE} AT&T people, shrunk to {WINDOW[1]} × {WINDOW[0]} pixels. "
        "The mean face is m, and the eigenfaces are the rows of V.",
        source=faces.fit_eigenfaces,
    ):
        show.picture(_face_space_picture(classic.rank), "The mean face and the first eigenfaces")

    with step(
        "Classic 2. Resize and slide",
        "The window keeps its size and visits every pixel. The smaller the scale, the larger the "
        "faces that fit in it.",
        source=(search.scale_range, search.error_maps),
    ):
        scales = classic.scales
        ends = tuple(sorted({scales[0], scales[len(scales) // 2], scales[-1]}))
        shown = ", ".join(f"{scale:g}" for scale in ends)
        show.picture(_scales_picture(photo, ends), f"Scales {shown}; {len(scales)} in all")

    with step(
        "Classic 3. Score each window",
        "Give it a training face's brightness and contrast, and call it w. Its projection p is the "
        "nearest point in face space. This is the photo's best window.",
        r"\begin{aligned} p &= m + V^\top V (w - m) \\ \text{distance} &= \lVert w - p \rVert \\"
        r"\text{variant} &= \frac{\lVert w - p \rVert \, \lVert w - m \rVert}{\text{var}(w)}"
        r"\end{aligned}",
        search.examine,
    ):
        _show_window(_best_window(photo, classic))

    with step(
        "Classic 4. Keep the best n",
        "Take the least error, strike out every window that overlaps it in the photo, and repeat. "
        "Nothing says when to stop, so even an empty room gets n boxes.",
        source=search.best_boxes,
    ):
        views.crop(photo, boxes, "Classic")


def default_steps(photo: Photo) -> None:
    found = work.by_default(photo)
    glanced, passed = _stage_pictures(photo)
    with step(
        "Default 1. Glance everywhere",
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
        "Default 2. Merge and decide",
        f"The windows on one face become one box. A score of {cascade.CONFIDENT} or more counts. "
        "The last few here are the runners-up, which fell short.",
        source=cascade.Cascade.merge,
    ):
        shown = found.ranked[: len(cascade.confident(found.ranked)) + RUNNERS_UP]
        views.crop(photo, rescaled(shown, found.size, work.screen_size(photo)))


def score_map(photo: Photo, classic: Classic) -> None:
    scales = [level.scale for level in work.all_maps(photo, classic)]
    if not scales:
        raise InputError(views.no_room(photo))
    st.markdown(
        "Each point is the error of the window centered there. A blank wall is smooth, and so are "
        "the mean face and the first eigenfaces: face space holds something very close to it. A "
        "real face has detail that a few eigenfaces cannot draw, so the wall wins. The variant "
        "divides by the variance, of which a wall has almost none."
    )
    with st.container(width=200):
        scale = settings.menu("Scale", scales, scales[len(scales) // 2], key="map-scale")
    for cell, variant in zip(show.row(2, min_width=280), (False, True), strict=True):
        one_scale = replace(classic, min_scale=scale, max_scale=scale, variant=variant)
        with cell:
            caption = f"{'Variant' if variant else 'Distance'}, with its best window framed"
            show.picture(_map_picture(photo, classic.rank, scale, variant), caption)
            show.color_bar("least error", "more", plots.MAP_SCALE)
            _show_window(_best_window(photo, one_scale))


def _show_window(window: search.Window) -> None:
    pictures = [
        window.pixels,
        stretch(window.normalized, 0, 255),
        stretch(window.projection, 0, 255),
    ]
    with st.container(width=360):
        show.picture(
            plots.side_by_side(pictures),
            f"The window, w and p. Distance {window.distance:,.0f}; variant {window.variant:,.0f}",
            crisp=True,
        )


@cached("Finding the best window")
def _best_window(photo: Photo, classic: Classic) -> search.Window:
    maps = work.all_maps(photo, classic)
    return search.best_window(photo.pixels, work.face_space(classic.rank), maps)


@cached("Drawing")
def _face_space_picture(rank: int) -> bytes:
    space = work.face_space(rank)
    first = [stretch(row.reshape(WINDOW)) for row in space.components[:SHOWN_EIGENFACES]]
    blanks = [first[0] * 0 + 128] * (SHOWN_EIGENFACES - len(first))
    strip = plots.side_by_side([stretch(space.mean_face, 0, 255), *first, *blanks])
    return show.encode(strip.repeat(4, axis=0).repeat(4, axis=1), crisp=True)


@cached("Drawing")
def _scales_picture(photo: Photo, scales: tuple[float, ...]) -> bytes:
    return show.encode(plots.scales_picture(photo.pixels, scales, WINDOW))


@cached("Drawing")
def _map_picture(photo: Photo, rank: int, scale: float, variant: bool) -> bytes:
    (level,) = work.maps_at(photo, rank, scale, variant)
    return show.encode(plots.error_picture(photo.pixels, level, WINDOW), crisp=True)


@cached("Drawing")
def _stage_pictures(photo: Photo) -> list[bytes]:
    found = work.by_default(photo)
    return [
        show.encode(plots.many_windows(photo.pixels, stage.corners, found.size))
        for stage in (found.glanced, found.passed)
    ]
