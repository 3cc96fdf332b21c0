"""One claim and the threshold: accepted or rejected, and where it lies among all claims."""

import re

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import answers, page, settings
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces import measured, people
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work

FACTORS = (*(step / 50 for step in range(100)), 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 7.0, 10.0, 30.0)
NUMBER = re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d+|(?=\.\d))(\.\d*)?(e[-+]?\d{1,2})?", re.IGNORECASE)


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
    is_ordinary = not actual or claimed in people.added_to(method.train)
    with page.reporting():
        _show_errors(method, test, claimed, distance, threshold, is_ordinary)


def _show_errors(
    method: Recognizer,
    test: Collection,
    claimed: str,
    distance: float,
    threshold: float,
    is_ordinary: bool,
) -> None:
    """The claim among others of its kind: of ordinary photos, or of the set's test faces."""
    is_measured = is_ordinary and method.method == "refined"
    claims = work.ordinary_claims(method, claimed) if is_measured else work.halves(method, test)[1]
    st.html(plots.distance_histograms(claims, threshold, distance, plots.unit(method)))
    if is_measured:
        measured.show_rates(method, claimed, 1 - threshold)
    elif is_ordinary:
        st.markdown(
            "The classic method's error rates were not measured on ordinary photos. These claims "
            f"are from {plain(face_set())}, and say little about yours."
        )
    else:
        accepts, rejects = plots.in_words(claims.errors(threshold))
        st.markdown(
            f"On held-out test faces of {plain(face_set())}: false accepts **{accepts}**, false "
            f"rejects **{rejects}**."
        )


def pick_threshold(method: Recognizer, test: Collection) -> float:
    """A slider in multiples of the usual threshold, which fits every scale, or a typed distance."""
    usual, reason = work.usual_threshold(method, test)
    slider_place = st.container()
    label, key = f"Or type it ({plots.unit(method)})", f"{method.method}-threshold"
    typed = settings.line(label, "", key=key, placeholder=number(usual)).strip()
    is_typed = bool(NUMBER.fullmatch(typed))
    if typed and not is_typed:
        st.warning(f"Type a number of 0 or more, such as {number(usual)}. The slider is used.")
    with slider_place:
        label, hint = f"Threshold (1 = {reason})", f"In multiples of {number(usual)}."
        times = settings.steps(label, FACTORS, 1.0, key="times", help=hint, disabled=is_typed)
    return float(typed.replace(",", "")) if is_typed else usual * times
