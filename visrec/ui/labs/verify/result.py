"""One claim and the threshold: accepted or rejected, and where it lies among all claims."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.verification import as_distances
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import answers, page, settings
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work

FACTORS = (*(step / 50 for step in range(100)), 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 7.0, 10.0, 30.0)


def show_result(method: Recognizer, test: Collection, face: Collection, threshold: float) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with right:
        own = set(method.train.classes) - {item.label for item in method.train.items if item.shared}
        claimed = settings.menu(
            "Claims to be",
            method.train.classes,
            key="claim",
            own=own,
            belongs_to=face_set(),
            width=260,
        )
    distance, actual = work.distance(method, face, claimed), face.labels[0]
    is_accepted = distance <= threshold
    asked = Tile(face.images[0], "The face", f"really {actual}" if actual else face.names[0])
    claim = Tile(method.closest_picture(face, claimed), "The claim", claimed)
    left.html(gallery([[asked, claim]], card_width=600))
    words = ":material/check_circle: Accepted" if is_accepted else ":material/block: Rejected"
    if actual:
        mistake = "a false accept" if is_accepted else "a false reject"
        words += f" {answers.badge(is_accepted == (actual == claimed), mistake)}"
    right.subheader(words, anchor=False)
    right.markdown(
        f"The distance, **{number(distance)}**, is {'within' if is_accepted else 'above'} the "
        f"threshold, {number(threshold)}."
    )
    with page.reporting():
        _, scoring = work.halves(method, test)
        st.html(plots.distance_histograms(scoring, threshold, distance, plots.unit(method)))
        accepts, rejects = plots.in_words(scoring.errors(threshold))
        st.markdown(f"On held-out faces: false accepts **{accepts}**, false rejects **{rejects}**.")


def pick_threshold(method: Recognizer, test: Collection) -> float:
    """A slider in multiples of the tuned threshold, so that it fits every method's scale."""
    try:
        tuned = work.halves(method, test)[0].fewest_errors_threshold
    except InputError:  # nothing to tune on: take the point where the recognizer says "unknown"
        tuned = float(as_distances(method.model(), method.model().threshold))
    hint = (
        f"In multiples of {number(tuned)}, which has the fewest errors on half of the test faces."
    )
    label = "Threshold (1 = fewest errors)"
    return tuned * settings.steps(label, FACTORS, 1.0, key="times", help=hint)
