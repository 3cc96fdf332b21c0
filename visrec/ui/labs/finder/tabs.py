"""The classic search's score map, both searches on planted faces, and the downloads."""

from collections.abc import Sequence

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
from visrec.ui.kit import settings, show, viewer
from visrec.ui.kit.photo_downloads import file_name, full_size_note
from visrec.ui.labs.finder import plots, views, work
from visrec.ui.labs.finder.plots import marked
from visrec.ui.labs.finder.result import no_room
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached
from visrec.ui.server.downloads import Maker

MAP_SCALES = 8


def score_map(photo: Photo, classic: ClassicSearch) -> None:
    scales = tuple(level.scale for level in work.spread(work.all_maps(photo, classic), MAP_SCALES))
    if not scales:
        raise InputError(no_room(photo, classic.space))
    words, slider = st.columns([2, 1], gap="large")
    words.markdown(
        "Each point is colored by the error of the window that is centered there. A few eigenfaces "
        "can draw a smooth wall but not a face's detail, so the wall wins by distance. The variant "
        "divides by the variance, and a wall has almost none."
    )
    with slider:
        if len(scales) > 1:
            settings.steps("Scale", scales, scales[len(scales) // 2], key="map-scale")
    for cell, name in zip(show.row(2), ("distance", "variant"), strict=True):
        maps, windows = views.score_maps(photo, classic.space, scales, name == "variant")
        with cell:
            viewer.view(maps, key=f"map-{name}", alt=f"Every window's {name}")
            show.color_bar(f"small {name}", "large", plots.MAP_SCALE)
            viewer.view(windows, key=f"map-window-{name}")


def evaluate(space: FaceSpace) -> None:
    st.markdown(
        f"We paste 40 faces of AT&T people that the built-in searches never saw into {work.SCENES} "
        "scenes, so we know where every face is. The classic search is told their size, which "
        "flatters it. A box is right if the area that it shares with a face is at least "
        f"{HIT_OVERLAP:.0%} of the area that the two cover (intersection over union, or IoU)."
    )
    first, second, third = st.columns(3, gap="medium")
    with first:
        height = settings.slider(
            "Face height (pixels)", 12, 112, FACE_HEIGHT, key="face-height", step=4
        )
    with second:
        light = settings.slider("Light (%)", 2, 100, 100, key="face-light", step=2)
    with third:
        tilt = settings.slider("Tilt (degrees)", 0, 90, 0, key="tilt", step=5)
    average_precisions, figure, examples = _scored(height, light, tilt, space)

    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(figure, key="precision-recall", alt="Precision against recall")
    with right:
        st.caption(
            "Each curve keeps more and more boxes, best first. **Average precision** is the area "
            "under it, and 1 is perfect."
        )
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


def downloads(photo: Photo, classic_boxes: Sequence[Box], cut: float) -> None:
    found = {
        "Classic": rescaled(classic_boxes, work.screen_size(photo), photo.size),
        "Refined": work.by_cascade(photo).faces(photo.size, cut),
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
