"""Faces in the frames of a running camera."""

from collections.abc import Sequence
from functools import partial

from streamlit.delta_generator import DeltaGenerator

from visrec import faces
from visrec.data.arrays import Image
from visrec.faces import search
from visrec.faces.finder.boxes import Box
from visrec.ui.kit.show import SCREEN_SIDE
from visrec.ui.labs.finder import plots, work
from visrec.ui.labs.finder.result import refined_verdict
from visrec.ui.pickers.camera import in_place_of_result
from visrec.ui.server.frames import Sight

FRAME_SIDE = 480
MAX_WINDOWS = 600_000  # a frame


def camera_or_photo(classic: work.ClassicSearch, count: int) -> DeltaGenerator:
    return in_place_of_result(partial(look, classic, classic.space.fit(), count), FRAME_SIDE)


def look(
    classic: work.ClassicSearch, space: faces.Eigenfaces, count: int, frame: Image
) -> list[Sight]:
    """A scale means what it would for a photo of this frame. Faces on their side are not sought."""
    zoom = SCREEN_SIDE / max(frame.shape)
    pixels = zoom**2 * frame.shape[0] * frame.shape[1]
    scales = [zoom * scale for scale in classic.within(pixels, MAX_WINDOWS).scales]
    best = search.best_boxes(search.error_maps(frame, space, scales, classic.variant), count)
    found = faces.find(frame, upright=True)
    verdicts = {"Classic": f"Its best {len(best)}", "Refined": refined_verdict(len(found))}
    return [
        Sight(rung, work.ALGORITHMS[rung], verdicts[rung], _frames(boxes, rung, frame))
        for rung, boxes in (("Classic", best), ("Refined", found))
    ]


def _frames(boxes: Sequence[Box], rung: str, frame: Image) -> str:
    return plots.frames_svg(boxes, rung, (frame.shape[1], frame.shape[0]))
