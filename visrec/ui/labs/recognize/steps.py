"""The lecture's first half: the textbook's steps, where they fail, and the ladder."""

from dataclasses import replace
from functools import partial

import streamlit as st

from visrec import faces
from visrec.core import lda, logistic, matchers
from visrec.core.pca import PCA
from visrec.data.collection.items import Collection
from visrec.faces.classic import Fisherfaces, fit_fisherfaces
from visrec.faces.eigenfaces import Eigenfaces, gray_face
from visrec.plots import layers, sketch
from visrec.plots.gallery import Tile, gallery, strip
from visrec.plots.layers import Layer
from visrec.ui.kit import page, show, viewer
from visrec.ui.labs.faces.inputs import FaceQuery, face_of
from visrec.ui.labs.faces.plots import building_up, figures, under
from visrec.ui.labs.faces.work import Recognizer, coefficients, face_space, rebuilt
from visrec.ui.labs.recognize import plots
from visrec.ui.labs.recognize.refined_steps import climb, refined_steps
from visrec.ui.labs.recognize.result import show_classic, show_tally
from visrec.ui.server import waiting
from visrec.ui.server.cache import cached

SHOWN = 4  # people, coefficients or mistakes
RULES: dict[str, tuple[str, str, object]] = {
    "nearest": (
        "Compare $w$ with the coefficients $w_i$ of every training face. The error is their mean "
        "squared difference, and the smallest error names the face. Past the dashed line, a face "
        "is too far to be given that name.",
        r"\min_i \tfrac{1}{r} \|w - w_i\|^2",
        (matchers.mean_squared_error, matchers.squared_distances, matchers.best_by_class),
    ),
    "logistic": (
        "For each person, a logistic regression learns weights $\\beta$ and $b$ that give the "
        "probability $p$ that a face is theirs. The score is the log odds, and 0 means even odds.",
        r"\log \tfrac{p}{1 - p} = \beta^T w + b",
        (logistic.Logistic.__call__, logistic.fit_logistic, logistic.cost, logistic.newton),
    ),
    "fisher": (
        "Project $w$ again, onto directions $a$ along which the scatter between people, $B$, is "
        "large and the scatter within one person, $W$, is small. Then take the nearest face.",
        r"\max_a \frac{a^T B a}{a^T W a}",
        (Fisherfaces.__call__, fit_fisherfaces, lda.fit_lda),
    ),
}


def steps(refined: Recognizer, classic: Recognizer, query: FaceQuery, test: Collection) -> None:
    train, face = classic.train, face_of(query, classic)
    text = (
        f"We have {len(train):,} pictures of {len(train.classes):,} people, with their names. "
        "Here is another picture. Which of them is it, or is it a stranger?"
    )
    with page.step("The problem", text):
        st.html(_line_up(train, face))
    with page.reporting():
        _classic_steps(classic, face, test)
        _failure(classic, test)
        climb(train, face, test)
    refined_steps(refined, face)


def _classic_steps(classic: Recognizer, face: Collection, test: Collection) -> None:
    classic.model()  # refuses faces that the method cannot learn from
    text = (
        "Subtract the mean face $\\mu$ from the face $x$, and measure how much it has of each of "
        "the first $r$ eigenfaces, $V_r$. From here on, these $r$ coefficients $w$ stand for the "
        "face."
    )
    formula, source = r"w = V_r^T (x - \mu)", (Eigenfaces.project, PCA.project)
    with page.step("Classic 1. Project", text, formula, source, controls=["r"]):
        _projection(classic.train, face)
    rule = RULES[classic.method]
    with page.step("Classic 2. Find the closest", *rule, controls=["r", "classic"]):
        show_classic(classic, face, test, "closest")
    if not test:
        return
    text = (
        "Try it on test faces, which it has not seen. The first few eigenfaces help most. Later "
        "ones hold fine detail and noise, and add little."
    )
    with page.step("Classic 3. Choose r", text, controls=["r", "classic"]):
        show_tally(classic, test, "chosen-tally")
        curve = partial(plots.own_curve, replace(classic, rank=0), test)
        if waiting.is_done(curve):
            figure, moves = curve()
            show.chart(figure, key="own-curve", alt="Accuracy against r", moves=moves)


def _projection(train: Collection, face: Collection) -> None:
    views = {
        "The face, x": layers.picture(gray_face(face.images[0], face_space(train).shape)),
        "The face rebuilt from w alone": _rebuilt(train, face),
    }
    *cells, numbers = show.row(3, 130)
    for index, (words, layer) in enumerate(views.items()):
        with cells[index]:
            viewer.view(layer, key=f"projected-{index}", alt=words)
            st.html(under(words))
    first = enumerate(coefficients(train, face)[0, :SHOWN], 1)
    rows = [*([str(k), f"{weight:z,.1f}"] for k, weight in first), ["…", "…"]]
    numbers.html(sketch.table(["Eigenface", "w"], rows))


def _failure(classic: Recognizer, test: Collection) -> None:
    text = (
        "Eigenfaces compare pixel with pixel. So a turned head, another light or a crop that is "
        "slightly off counts for more than who it is. Ordinary photos have all of these."
    )
    in_the_news = faces.ladder_scores().rows[0]["Closest is right"]
    numbers = {"of news photos of 10 people get the wrong nearest face": f"{1 - in_the_news:.0%}"}
    with page.step("Where it fails", text):
        if test:
            wrong = classic.evaluation(test, reject=False).mistakes
            words = f"test faces are closest to the wrong person at r = {classic.rank}"
            numbers = {words: f"{len(wrong):,} of {len(test):,}", **numbers}
            st.html(_mistakes(classic, test))
        st.html(figures(numbers))


@cached("Rebuilding the face")
def _rebuilt(train: Collection, face: Collection) -> Layer:
    return building_up("r", rebuilt(train, face))


@cached("Drawing")
def _line_up(train: Collection, face: Collection) -> str:
    first = {item.label: item.image for item in reversed(train.items)}
    people = {f"{name}?": first[name] for name in train.classes[:SHOWN]}
    return strip({"Who is this?": face.images[0], **people})


@cached("Drawing")
def _mistakes(classic: Recognizer, test: Collection) -> str:
    """A mistake each for a few people, beside the face that it was taken for."""
    evaluation, cards = classic.evaluation(test, reject=False), {}
    for index in evaluation.mistakes:
        item, taken_for = test.items[index], evaluation.classes[evaluation.closest[index]]
        lookalike = classic.closest_picture(Collection((item,)), taken_for)
        cards[item.label] = [Tile(item.image, item.label), Tile(lookalike, f"→ {taken_for}")]
        if len(cards) == SHOWN:
            break
    return gallery(cards.values(), card_width=330)
