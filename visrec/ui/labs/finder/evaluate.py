"""Both searches, scored on faces planted in scenes."""

from dataclasses import dataclass

import streamlit as st

from visrec import faces, read_image
from visrec.data.arrays import Image
from visrec.data.bundled import SAMPLES
from visrec.faces.finder.boxes import HIT_OVERLAP, Box, average_precision, precision_recall
from visrec.faces.finder.planting import FACE_HEIGHT, plant_faces
from visrec.faces.finder.refined.cascade import confident
from visrec.ui.kit import settings, show
from visrec.ui.labs.finder import plots, work
from visrec.ui.server.cache import cached, report_progress

SCENES = 10
BOXES = 8  # ranked boxes a photo, for its four faces


@dataclass(frozen=True)
class Trial:
    """How hard the test is, and how many eigenfaces the classic search has for it."""

    height: int
    light: int  # percent
    tilt: int
    rank: int


@dataclass(frozen=True)
class Outcome:
    average_precisions: dict[str, float]
    figure: str
    examples: list[bytes]


def evaluate(rank: int) -> None:
    st.markdown(
        f"Forty faces of people that neither search trained on, planted in {SCENES} scenes. The "
        "classic search is told their size, which flatters it. A box is right when it overlaps a "
        f"still unmatched face by {HIT_OVERLAP} (intersection over union)."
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
    outcome = _outcome(Trial(height, light, tilt, rank))

    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(outcome.figure, key="precision-recall", alt="Precision against recall")
    with right:
        st.caption("Average precision: the area under each curve")
        for cell, (name, value) in zip(
            show.row(3, 110), outcome.average_precisions.items(), strict=True
        ):
            cell.metric(name, f"{value:.2f}")
        captions = ["Default: its confident boxes", "Classic, variant: its best four"]
        for cell, picture, caption in zip(show.row(2), outcome.examples, captions, strict=True):
            with cell:
                show.picture(picture, caption)


@cached("Reading the scenes")
def _scenes() -> list[Image]:
    paths = sorted(SAMPLES.glob("scenes/*/*"))[::-3]
    return [read_image(path) for path in paths[:SCENES]]


@cached("Searching the test photos")
def _outcome(trial: Trial) -> Outcome:
    strangers = work.portraits(for_training=False)[::5]
    photos, truths = plant_faces(strangers, _scenes(), trial.height, trial.light / 100, trial.tilt)
    space, scale = work.face_space(trial.rank), work.WINDOW[0] / trial.height
    found: dict[str, list[list[Box]]] = {name: [] for name in plots.LINES}
    for done, photo in enumerate(photos):
        report_progress(done / len(photos))
        found["Default"].append(faces.find(photo, BOXES))
        for name, variant in ("Classic, variant", True), ("Classic, distance", False):
            found[name].append(
                faces.find_classic(photo, space, scale, scale, 1, BOXES, variant=variant)
            )

    curves = {name: precision_recall(boxes, truths) for name, boxes in found.items()}
    examples = [
        plots.marked(photos[0], confident(found["Default"][0]), plots.COLORS["Default"]),
        plots.marked(photos[0], found["Classic, variant"][0][:4], plots.COLORS["Classic"]),
    ]
    return Outcome(
        {name: average_precision(boxes, truths) for name, boxes in found.items()},
        plots.precision_recall_figure(curves).to_json(),
        [show.encode(example) for example in examples],
    )
