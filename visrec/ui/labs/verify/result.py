"""One claim, accepted or rejected, and where it lies among all claims."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import answers, page
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work
from visrec.ui.labs.verify.inputs import pick_claim
from visrec.ui.server.cache import cached


def show_result(method: Recognizer, test: Collection, face: Collection, threshold: float) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with right:
        claimed = pick_claim(method.train)
    distance, actual = work.distance(method, face, claimed), face.labels[0]
    is_accepted = distance <= threshold
    left.html(_pair(method, face, claimed))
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
        _distributions(method, test, distance, threshold)


def _distributions(method: Recognizer, test: Collection, distance: float, threshold: float) -> None:
    _, scoring = work.halves(method, test)
    st.html(plots.distance_histograms(scoring, threshold, distance, plots.unit(method)))
    accepts, rejects = plots.in_words(scoring.errors(threshold))
    st.markdown(f"On held-out faces: false accepts **{accepts}**, false rejects **{rejects}**.")


@cached("Drawing")
def _pair(method: Recognizer, face: Collection, claimed: str) -> str:
    (item,) = face.items
    asked = Tile(item.image, "The face", f"really {item.label}" if item.label else item.name)
    claim = Tile(method.closest_picture(face, claimed), "The claim", claimed)
    return gallery([[asked, claim]], card_width=600)
