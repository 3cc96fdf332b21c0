"""The classic search's score map, both searches on planted faces, and the downloads."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from visrec.data import exports
from visrec.errors import InputError
from visrec.faces.finder.boxes import (
    HIT_OVERLAP,
    Box,
    average_precision,
    precision_recall,
    rescaled,
)
from visrec.faces.finder.planting import FACE_HEIGHT
from visrec.faces.finder.refined.cascade import confident
from visrec.ui.kit import settings, show
from visrec.ui.kit.photo_downloads import file_name, full_size_note
from visrec.ui.labs.finder import plots, work
from visrec.ui.labs.finder.plots import marked
from visrec.ui.labs.finder.result import no_room
from visrec.ui.labs.finder.steps import show_window
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached
from visrec.ui.server.downloads import Maker


def score_map(photo: Photo, classic: ClassicSearch) -> None:
    scales = [level.scale for level in work.all_maps(photo, classic)]
    if not scales:
        raise InputError(no_room(photo, classic.space))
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
            show.picture(_map_picture(photo, classic.space, scale, variant), caption)
            show.color_bar("least error", "more", plots.MAP_SCALE)
            show_window(work.best_window(photo, one_scale))


@cached("Drawing")
def _map_picture(photo: Photo, space: FaceSpace, scale: float, variant: bool) -> bytes:
    (level,) = work.maps_at(photo, space, scale, variant)
    return show.encode(plots.error_picture(photo.pixels, level, space.window), crisp=True)


def evaluate(space: FaceSpace) -> None:
    st.markdown(
        f"Forty faces of AT&T people that the built-in searches never saw, planted in "
        f"{work.SCENES} scenes. "
        "The classic search is told their size, which flatters it. A box is right when it overlaps "
        f"a still unmatched face by {HIT_OVERLAP} (intersection over union)."
    )
    first, second, third = st.columns(3, gap="medium")
    with first:
        height = settings.slider(
            "Face height, pixels", 12, 112, FACE_HEIGHT, key="face-height", step=4
        )
    with second:
        light = settings.slider("Light, %", 2, 100, 100, key="face-light", step=2)
    with third:
        tilt = settings.slider("Tilt, degrees", 0, 90, 0, key="tilt", step=5)
    average_precisions, figure, examples = _scored(height, light, tilt, space)

    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(figure, key="precision-recall", alt="Precision against recall")
    with right:
        st.caption("Average precision: the area under each curve")
        for cell, (name, value) in zip(show.row(3, 110), average_precisions.items(), strict=True):
            cell.metric(name, f"{value:.2f}")
        captions = ["Classic, variant: its best four", "Refined: its confident boxes"]
        for cell, picture, caption in zip(show.row(2), examples, captions, strict=True):
            with cell:
                show.picture(picture, caption)


@cached("Searching the test photos")
def _scored(
    height: int, light: int, tilt: int, space: FaceSpace
) -> tuple[dict[str, float], str, list[bytes]]:
    """Each search's average precision, the figure of their curves, and two marked examples."""
    photo, truths, found = work.planted_search(height, light, tilt, space)
    curves = {name: precision_recall(boxes, truths) for name, boxes in found.items()}
    examples = [
        marked(photo, found["Classic, variant"][0][:4], "Classic"),
        marked(photo, confident(found["Refined"][0]), "Refined"),
    ]
    return (
        {name: average_precision(boxes, truths) for name, boxes in found.items()},
        plots.precision_recall_figure(curves).to_json(),
        [show.encode(example) for example in examples],
    )


def downloads(photo: Photo, classic_boxes: Sequence[Box]) -> None:
    found = {
        "Classic": rescaled(classic_boxes, work.screen_size(photo), photo.size),
        "Refined": work.by_cascade(photo).faces(photo.size),
    }
    full_size_note(photo)
    for method, boxes in found.items():
        if not boxes:
            st.caption(f"{method}: no boxes, so there is nothing to download.")
            continue
        with st.container(horizontal=True):
            for label, name, make in _files(photo, boxes, method):
                show.download(f"{method}: {label}", make, file_name(photo, method, name))


def _files(photo: Photo, boxes: Sequence[Box], method: str) -> list[tuple[str, str, Maker]]:
    def crops() -> list[tuple[str, bytes]]:
        faces = enumerate(plots.upright_crops(photo.full(), boxes, method), 1)
        return [(f"{n:02}.png", exports.png(face)) for n, face in faces]

    def marked_photo() -> bytes:
        return exports.jpeg(marked(photo.full(), boxes, method))

    return [
        ("marked photo", "marked.jpg", marked_photo),
        ("crops (zip)", "crops.zip", crops),
        ("boxes (CSV)", "boxes.csv", lambda: exports.csv_table([Box._fields, *boxes])),
    ]
