"""Faces in the frames of a running camera."""

from collections.abc import Sequence
from functools import partial

from streamlit.delta_generator import DeltaGenerator

from visrec import faces
from visrec.data.arrays import Image, as_gray
from visrec.faces import search
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.refined.cascade import load_cascade
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.labs.finder import plots, work
from visrec.ui.labs.finder.views import faces_found
from visrec.ui.pickers.camera import in_place_of_result
from visrec.ui.server.frames import Sight

FRAME_SIDE = 480
MAX_WINDOWS = 600_000  # a frame


def camera_or_photo(classic: work.ClassicSearch, count: int, cut: float) -> DeltaGenerator:
    return in_place_of_result(partial(look, classic, classic.space.fit(), count, cut), FRAME_SIDE)


def look(
    classic: work.ClassicSearch, space: faces.Eigenfaces, count: int, cut: float, frame: Image
) -> list[Sight]:
    """A scale means what it would for a photo of this frame. Faces on their side are not sought."""
    zoom = SCREEN_SIDE / max(frame.shape)
    pixels = zoom**2 * frame.shape[0] * frame.shape[1]
    scales = [zoom * scale for scale in classic.within(pixels, MAX_WINDOWS).scales]
    best = search.best_boxes(search.error_maps(frame, space, scales, classic.variant), count)
    _, passed = load_cascade().stages(as_gray(frame))
    ranked = faces.find(frame, len(passed.odds), candidates=passed)
    found = [box for box in ranked if box.score >= cut]
    verdicts = {"Classic": f"Its best {len(best)} boxes", "Refined": faces_found(len(found))}
    return [
        Sight(rung, work.ALGORITHMS[rung], verdicts[rung], _frames(boxes, rung, frame))
        for rung, boxes in (("Classic", best), ("Refined", found))
    ]


def _frames(boxes: Sequence[Box], rung: str, frame: Image) -> str:
    return plots.svg(
        plots.shapes(frame, boxes), plots.COLORS[rung], (frame.shape[1], frame.shape[0])
    )
