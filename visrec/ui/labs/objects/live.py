"""Objects in the frames of a running camera."""

from collections.abc import Mapping
from functools import partial

from streamlit.delta_generator import DeltaGenerator

from visrec.core.classifier import Classifier
from visrec.core.color import relight
from visrec.data.arrays import Image
from visrec.plots import style
from visrec.plots.ranking import ranking
from visrec.ui.kit import answers
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.light import LitPicture
from visrec.ui.pickers.camera import in_place_of_result, is_running
from visrec.ui.server.frames import Sight

FRAME_SIDE = 480

Rung = tuple[str, str, Classifier]  # its name, its algorithm and its model


def camera_or_photo(bench: work.Bench, query: LitPicture) -> DeltaGenerator:
    """The frames are shown to the models in the light that was chosen for `query`."""
    methods = bench.methods if is_running() else {}
    rungs = [(name, method.algorithm, bench.model(method)) for name, method in methods.items()]
    pictures = answers.class_thumbnails(bench.collection.train) if rungs else {}
    light = query.stops, query.warmth
    return in_place_of_result(partial(look, rungs, pictures, light), FRAME_SIDE, beside=True)


def look(
    rungs: list[Rung], pictures: Mapping[str, str], light: tuple[float, float], frame: Image
) -> list[Sight]:
    lit, sights = relight(frame, *light), []
    for name, algorithm, model in rungs:
        scores = model.scores([lit])
        (match,) = model.matches(scores)
        color = style.RUNGS.get(name, style.REFINED)
        ranked = ranking(model.classes, scores[0], model.threshold, pictures, color)
        sights.append(Sight(name, algorithm, match.label if match.accepted else "unknown", ranked))
    return sights
