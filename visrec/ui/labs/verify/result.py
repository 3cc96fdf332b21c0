"""One claim and the threshold: accepted or rejected, and where it lies among all claims."""

import re
from typing import NamedTuple

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import page, settings, viewer
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces import measured, people
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import live, plots, work

NUMBER = re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d+|(?=\.\d))(\.\d*)?(e[-+]?\d{1,2})?", re.IGNORECASE)


class Claim(NamedTuple):
    """A face, and who it says it is."""

    face: Collection
    person: str


def pick_claim(method: Recognizer, face: Collection) -> Claim:
    """A face of the set starts by telling the truth."""
    people = method.train.classes
    own = set(people) - {item.label for item in method.train.items if item.shared}
    truth = face.labels[0] if face.labels[0] in set(people) - own else None
    person = settings.menu(
        "It claims to be", people, truth, key="claim", own=own, belongs_to=face_set()
    )
    return Claim(face, person)


def type_threshold(method: Recognizer) -> float | None:
    """An exact threshold, such as a homework's, in place of the slider's."""
    label = f"Or type a threshold ({plots.unit(method)})"
    typed = settings.line(label, "", key=f"{method.method}-threshold").strip()
    if NUMBER.fullmatch(typed):
        return float(typed.replace(",", ""))
    if typed:
        st.warning("Type a number of 0 or more, such as 0.8 or 200,000. The slider is used.")
    return None


def show_result(
    method: Recognizer, test: Collection, claim: Claim, typed: float | None
) -> live.Thresholds:
    """The slider stands under the histogram, as wide as it. Returns the line that it moves."""
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    histogram = st.container()
    line = _pick_line(method, test, typed)
    with left:
        show_claim(method, claim)
    with right:
        show_verdict(method, claim, line, "verdict")
    with page.reporting():
        with histogram:
            show_histogram(method, test, claim, line, "histogram")
        with right:
            show_errors(method, test, claim, line, "errors")
    return line


def show_claim(method: Recognizer, claim: Claim) -> None:
    (face,), person = claim.face.items, claim.person
    asked = Tile(face.image, "This face…", f"really {face.label}" if face.label else face.name)
    on_file = method.closest_picture(claim.face, person)
    claimed = Tile(on_file, f"…claims to be {person}", "their closest picture on file")
    st.html(gallery([[asked, claimed]], card_width=600))


def show_verdict(method: Recognizer, claim: Claim, line: live.Thresholds, key: str) -> None:
    actual = claim.face.labels[0]
    is_true = actual == claim.person if actual else None
    viewer.view(live.verdicts(line, work.distance(method, *claim), is_true), key=key)


def show_histogram(
    method: Recognizer, test: Collection, claim: Claim, line: live.Thresholds, key: str
) -> None:
    distance, person = work.distance(method, *claim), _measured_person(method, claim)
    st.html(plots.LEGEND)
    bars = live.histogram(method, test, person, distance, line.reach)
    viewer.view(bars, live.marker(line), key=key, alt="The distances of true and false claims")


def show_errors(
    method: Recognizer, test: Collection, claim: Claim, line: live.Thresholds, key: str
) -> None:
    viewer.view(live.errors(method, test, _measured_person(method, claim), line), key=key)


def _pick_line(method: Recognizer, test: Collection, typed: float | None) -> live.Thresholds:
    stops, usual = work.thresholds(method, test), work.usual_threshold(method, test)
    settings.steps(
        "Threshold: the largest distance to accept",
        stops,
        usual,
        key="threshold",
        format_func=number,
        disabled=typed is not None,
        belongs_to=(face_set(), stops),
    )
    return live.Thresholds(stops if typed is None else (typed,), stops[-1])


def _is_ordinary(method: Recognizer, claim: Claim) -> bool:
    return not claim.face.labels[0] or claim.person in people.added_to(method.train)


def _measured_person(method: Recognizer, claim: Claim) -> str | None:
    """The person claimed, if the rates that fit are those measured on ordinary photos."""
    return claim.person if method.method == "refined" and _is_ordinary(method, claim) else None


def say_where_measured(method: Recognizer, claim: Claim) -> None:
    if _measured_person(method, claim):
        measured.say_how(method, claim.person)
    elif _is_ordinary(method, claim):
        st.caption(
            "The classic method's error rates were not measured on ordinary photos. These claims "
            f"are from {plain(face_set())}, and say little about yours."
        )
    else:
        st.caption(
            f"The errors are counted on test faces of {plain(face_set())} that had no part in "
            "choosing the threshold."
        )
