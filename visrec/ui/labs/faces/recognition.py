"""The recognize lab's answer for one face, and the steps that lead to it."""

import numpy as np
import streamlit as st

from visrec.core import lda, logistic, matchers
from visrec.core.reject import reject_threshold
from visrec.data.arrays import Floats, Image
from visrec.data.collection.items import Collection
from visrec.faces import classic
from visrec.faces.eigenfaces import Eigenfaces, gray_face
from visrec.faces.refined import appearance, discriminants
from visrec.plots import sketch
from visrec.plots.gallery import strip
from visrec.plots.overlays import stretch
from visrec.plots.ranking import Unit, best_classes, number
from visrec.ui.kit import answers, page, show
from visrec.ui.labs.faces import plots
from visrec.ui.labs.faces.inputs import Query, face_of
from visrec.ui.labs.faces.work import Recognizer, evaluation, face_space
from visrec.ui.server.cache import cached

TABLE_ROWS = 5
RULES: dict[str, tuple[str, str, object]] = {
    "nearest": (
        "A person scores minus the mean squared error to their nearest training face.",
        r"-\min_i \tfrac{1}{r} \|w - w_i\|^2",
        (matchers.mean_squared_error, matchers.best_by_class),
    ),
    "logistic": (
        "Each person has a regression against all the others, with C = 1. A score is its log odds.",
        r"\log \tfrac{p}{1 - p} = \beta^T w + b",
        (logistic.Logistic, logistic.fit_logistic),
    ),
    "fisher": (
        "Project again, onto the directions that part people most and a person's own faces least. "
        "Then take the nearest face.",
        r"\max_a \frac{a^T B a}{a^T W a}",
        (classic.fit_fisherfaces, lda.fit_lda),
    ),
}


def result(default: Recognizer, textbook: Recognizer, query: Query, test: Collection) -> None:
    """The face, and each method's answer with the closest people in order."""
    picture, left, right = answers.places()
    with picture:
        face = face_of(query, default)
        answers.question(face.items[0], _portrait(default, face), default.model.classes)
    with left:
        _answer(default.title, default, face, test)
    with right, page.reporting():
        _answer("Classic", textbook, face_of(query, textbook), test)


def _answer(title: str, method: Recognizer, face: Collection, test: Collection) -> None:
    (scores,), pictures = method.scores(face), _closest_thumbnails(method, face)
    unit: Unit = "error" if method.method in ("nearest", "fisher") else "score"
    answers.answer(title, method.model, scores, face.labels[0], pictures, unit=unit)
    if test:
        closest, named = (evaluation(method, test, reject).right for reject in (False, True))
        name = f"{method.title}, r = {method.rank}: the" if method.rank else "The"
        st.caption(
            f"{name} closest person is right for **{closest:,} of {len(test):,}** test faces. "
            f"With the reject line, **{named:,}** answers are right."
        )


@cached("Drawing")
def _portrait(method: Recognizer, face: Collection) -> bytes:
    return show.encode(gray_face(face.images[0], method.mean_face.shape), crisp=True)


@cached("Drawing")
def _closest_thumbnails(method: Recognizer, face: Collection) -> dict[str, str]:
    classes, pictures = method.model.classes, {}
    for k in best_classes(method.scores(face)[0]):
        if (image := closest_picture(method, face, classes[k])) is not None:
            pictures[classes[k]] = answers.thumbnail(image)
    return pictures


def closest_picture(method: Recognizer, face: Collection, person: str) -> Image | None:
    """The person's training face that is nearest to this one. A saved model has no pictures."""
    if method.file:
        return None
    train = method.train
    theirs = np.flatnonzero(np.array(train.labels) == person)
    distances = matchers.squared_distances(method.features(face), method.features(train)[theirs])
    return train.items[theirs[distances.argmin()]].image


def steps(default: Recognizer, textbook: Recognizer, query: Query) -> None:
    with page.reporting():
        _classic_steps(textbook, face_of(query, textbook))
    _default_steps(default, face_of(query, default))


def _classic_steps(textbook: Recognizer, face: Collection) -> None:
    weights, scores = textbook.features(face)[0], textbook.scores(face)[0]
    text = f"Subtract the mean face and keep r = {textbook.rank} coefficients."
    with page.step("Classic 1. Project", text, r"w = V_r^T (x - \mu)", Eigenfaces.project):
        space = face_space(textbook.train)
        seen = {
            "The face": gray_face(face.images[0], space.shape),
            "All that w says of it": plots.levels(space.reconstruct(weights)),
        }
        first = weights[:TABLE_ROWS]
        header = ["Eigenface", *(str(k + 1) for k in range(len(first)))]
        st.html(strip(seen, crisp=True))
        st.html(sketch.table(header, [["w", *(f"{weight:z,.1f}" for weight in first)]]))
    with page.step("Classic 2. Score everyone", *RULES[textbook.method]):
        _ranked_table(textbook, scores)


def _default_steps(default: Recognizer, face: Collection) -> None:
    text = (
        "Lift the shadows, remove the shading and even out the contrast. Then count edge "
        "directions and local binary patterns in overlapping cells, with the mirror image's."
    )
    source = appearance.describe_face, appearance.even_light
    with page.step("Default 1. Describe", text, source=source):
        st.html(_lighting_steps(face))
    text = (
        "Regress each person's indicator on these descriptions, beside a crowd of average faces. "
        "A score near 1 means that only this person's output responds."
    )
    formula = r"y = W f, \quad s_k = y_k / \|y\|"
    with page.step("Default 2. Score everyone", text, formula, discriminants.Discriminants):
        _ranked_table(default, default.scores(face)[0])
    text = (
        "Someone is always the closest, even to a stranger or a wall, so a name needs a good "
        "enough score. Each training person in turn is left out and plays a stranger, and the "
        "threshold goes where it rejects nine in ten of them or more."
    )
    with page.step("Default 3. Name or unknown", text, source=reject_threshold):
        best, threshold = show.row(2)
        best.metric("Best score", number(default.scores(face).max()))
        threshold.metric("Threshold", number(default.model.threshold))
        st.caption(
            "Nearest face and Fisherfaces set theirs alike; logistic regression asks for even "
            "odds. In Evaluate, make some people strangers to see how well each works."
        )


def _ranked_table(method: Recognizer, scores: Floats) -> None:
    classes, best = method.model.classes, np.argsort(-scores, kind="stable")[:TABLE_ROWS]
    rows = ([f"{rank}. {classes[k]}", f"{scores[k]:z,.3f}"] for rank, k in enumerate(best, 1))
    st.html(sketch.table([f"The best {len(best)} of {len(classes):,}", "Score"], rows))


@cached("Drawing")
def _lighting_steps(face: Collection) -> str:
    levels = appearance.compressed_levels(face.images[0])
    pictures = {
        "Resized": gray_face(face.images[0], levels.shape),
        "Shadows lifted": stretch(levels),
        "Light evened out": plots.signed(appearance.even_light(levels), 1),
    }
    return strip(pictures, crisp=True)
