"""What was measured on ordinary photos, each time with a sentence that says on which."""

import streamlit as st

from visrec import faces
from visrec.data.arrays import Floats
from visrec.faces.refined.rates import ErrorRates
from visrec.faces.refined.recognizer import Gallery
from visrec.plots import sketch
from visrec.ui.labs.faces.work import Recognizer


def ordinary_rates(method: Recognizer, person: str, score: Floats | float) -> ErrorRates:
    """The refined method's rates at this score, for someone known from as many photos."""
    return faces.error_rates(score, pictures=method.train.labels.count(person), steps=method.steps)


def handicap(method: Recognizer, person: str) -> float:
    model = method.model()
    assert isinstance(model.matcher, Gallery)
    return float(model.matcher.handicaps[model.classes.index(person)])


def show_rates(method: Recognizer, person: str, score: float) -> None:
    accepts, rejects, _ = ordinary_rates(method, person, score)
    st.markdown(
        f"On ordinary photos, a stranger passes for this person **{accepts:.2%}** of the time, and "
        f"the real person is called unknown **{rejects:.0%}** of the time."
    )
    say_how(method, person)


def say_how(method: Recognizer, person: str) -> None:
    measured_on = ordinary_rates(method, person, 0).measured_on
    if (extra := handicap(method, person)) >= 0.01:
        measured_on += (
            f" The rates leave out this person's handicap of {extra:.2f} for one sitting, which "
            "rejects more of their photos from other occasions."
        )
    st.expander("How these error rates were measured", type="compact").caption(measured_on)


def show_lightness(counts: list[str], shares: list[str]) -> None:
    """These columns of the figures by the lightness of the skin."""
    rows, measured_on = faces.by_skin_lightness()
    group = "Skin in the photo"
    cells = (
        [row[group], *(f"{row[c]:,}" for c in counts), *(f"{row[s]:.1%}" for s in shares)]
        for row in rows
    )
    st.subheader("Refined, by the lightness of the skin", anchor=False)
    left, right = st.columns(2, gap="medium")
    left.html(sketch.table([group, *counts, *shares], cells))
    right.caption(measured_on)


def show_errors_by_lightness() -> None:
    show_lightness(["People", "True claims"], ["False rejects", "False accepts"])
