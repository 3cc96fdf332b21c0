"""What the verify lab shows."""

from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.verification import Claims, Errors, as_distances, every_claim, split_claims
from visrec.plots import sketch
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import number
from visrec.ui.kit import answers, page, settings, show
from visrec.ui.labs.faces import plots
from visrec.ui.labs.faces.recognition import closest_picture
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached

FACTORS = (*(step / 50 for step in range(100)), 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 7.0, 10.0, 30.0)


def pick_threshold(method: Recognizer, test: Collection) -> float:
    """A slider in multiples of the tuned threshold, so that it fits every method's scale."""
    try:
        tuned = _halves(method, test)[0].fewest_errors_threshold
    except InputError:  # nothing to tune on: take the point where the recognizer says "unknown"
        tuned = float(as_distances(method.model, method.model.threshold))
    hint = (
        f"In multiples of {number(tuned)}, which has the fewest errors on half of the test faces."
    )
    label = "Threshold (1 = fewest errors)"
    return tuned * settings.steps(label, FACTORS, 1.0, key="times", help=hint)


def result(method: Recognizer, test: Collection, face: Collection, threshold: float) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with right:
        claimed = _pick_claim(method.train)
    distance, actual = _distance(method, face, claimed), face.labels[0]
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


def _pick_claim(train: Collection) -> str:
    """A visitor's own names stay out of the URL."""
    if train.shared:
        return settings.menu("Claims to be", train.classes, key="claim", width=260)
    return st.selectbox("Claims to be", train.classes, key="claimed", width=260)


def _distributions(method: Recognizer, test: Collection, distance: float, threshold: float) -> None:
    _, scoring = _halves(method, test)
    st.html(plots.distance_histograms(scoring, threshold, distance, _unit(method)))
    accepts, rejects = _in_words(scoring.errors(threshold))
    st.markdown(f"On held-out faces: false accepts **{accepts}**, false rejects **{rejects}**.")


def steps(method: Recognizer, test: Collection) -> None:
    claims, (tuning, scoring) = _claims(method, test), _halves(method, test)
    text = (
        "Let every test face claim to be every person. One claim is genuine, and the rest are an "
        "impostor's."
    )
    formula = r"d = 1 - s_k" if method.method == "default" else r"d = \min_i \|w - w_i\|^2 / r"
    with page.step("1. Every claim", text, formula, every_claim):
        st.html(_some_claims(method, test))
        st.caption(
            f"In all, {len(claims.genuine):,} genuine and {len(claims.impostor):,} impostor."
        )
    text = (
        "A higher threshold lets in more impostors and turns away fewer genuine claims. The curves "
        f"cross at the equal error rate, **{claims.equal_error_rate:.2%}**."
    )
    with page.step("2. Two kinds of error", text, r"\text{accept if } d \le t", Claims.errors):
        show.chart(_rates_figure(method, test), key="rates", alt="Error rates by threshold")
    text = (
        "A threshold looks best on the faces that it was chosen on. So one half of the test faces "
        "chooses the one with the fewest errors, and the other half scores it."
    )
    with page.step("3. Choose, then score", text, source=split_claims):
        best = tuning.fewest_errors_threshold
        halves = {"That chose it": tuning, "Held out": scoring}
        rows = [{"Half": name, **_row(half, best)} for name, half in halves.items()]
        st.html(sketch.table(rows[0], (row.values() for row in rows)))
        st.caption("Impostor claims far outnumber genuine ones, so this threshold is a strict one.")


def evaluate(methods: dict[str, Recognizer], test: Collection) -> None:
    rows = []
    for name, method in methods.items():
        tuning, scoring = _halves(method, test)
        rate = f"{_claims(method, test).equal_error_rate:.2%}"
        errors = _row(scoring, tuning.fewest_errors_threshold)
        rows.append({"Method": name, "Equal error rate": rate, **errors})
    st.table(rows, border="horizontal")
    st.caption(
        "The equal error rate and the ROC are over every pair of a test face and a person. The "
        "threshold has the fewest errors on one half of the test faces, and is scored on the other."
    )
    show.chart(_roc_figure(methods, test), key="roc", alt="ROC curves of both methods")


def downloads(method: Recognizer, test: Collection) -> None:
    curve, distances = _claims(method, test).curve, _distances(method, test)
    header = ["file", "person", *method.model.classes]
    rows = ([item.name, item.label, *row] for item, row in zip(test.items, distances, strict=True))
    rates = [("threshold", "false accept rate", "false reject rate"), *zip(*curve, strict=True)]
    with st.container(horizontal=True):
        show.download("Distances (CSV)", partial(exports.csv_table, [header, *rows]), "claims.csv")
        show.download("ROC (CSV)", partial(exports.csv_table, rates), "roc.csv")


def _unit(method: Recognizer) -> str:
    return "1 − score" if method.method == "default" else "mean squared error"


def _distance(method: Recognizer, face: Collection, claimed: str) -> float:
    return float(_distances(method, face)[0, method.model.classes.index(claimed)])


def _in_words(errors: Errors) -> tuple[str, str]:
    return (
        f"{errors.false_accepts:,} of {errors.impostors:,} ({errors.false_accept_rate:.2%})",
        f"{errors.false_rejects:,} of {errors.genuine:,} ({errors.false_reject_rate:.1%})",
    )


def _row(claims: Claims, threshold: float) -> dict[str, str]:
    accepts, rejects = _in_words(claims.errors(threshold))
    return {"Threshold": number(threshold), "False accepts": accepts, "False rejects": rejects}


@cached("Measuring the distances")
def _distances(method: Recognizer, pictures: Collection) -> Floats:
    return as_distances(method.model, method.scores(pictures))


@cached("Trying every claim")
def _claims(method: Recognizer, test: Collection) -> Claims:
    return every_claim(_distances(method, test), test.labels, method.model.classes)


@cached("Trying every claim")
def _halves(method: Recognizer, test: Collection) -> tuple[Claims, Claims]:
    return split_claims(_distances(method, test), test.labels, method.model.classes)


@cached("Drawing")
def _pair(method: Recognizer, face: Collection, claimed: str) -> str:
    (item,) = face.items
    asked = Tile(item.image, "The face", f"really {item.label}" if item.label else item.name)
    claim = Tile(closest_picture(method, face, claimed), "The claim", claimed)
    return gallery([[asked, claim]], card_width=600)


@cached("Drawing")
def _some_claims(method: Recognizer, test: Collection) -> str:
    face = Collection(test.items[:1])
    cards = [[Tile(face.images[0], f"A face of {face.labels[0]}", "claims to be…")]]
    for person in method.train.classes[:4]:
        kind = "genuine" if person == face.labels[0] else "impostor"
        detail = f"{kind}, d = {number(_distance(method, face, person))}"
        cards.append([Tile(closest_picture(method, face, person), person, detail)])
    return gallery(cards, card_width=130)


@cached("Drawing")
def _rates_figure(method: Recognizer, test: Collection) -> str:
    return plots.error_rates_figure(_claims(method, test), _unit(method)).to_json()


@cached("Drawing")
def _roc_figure(methods: dict[str, Recognizer], test: Collection) -> str:
    return plots.roc_figure({name: _claims(each, test) for name, each in methods.items()}).to_json()
