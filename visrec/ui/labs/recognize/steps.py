"""The steps that lead to each method's answer."""

import numpy as np
import streamlit as st

from visrec.core import lda, logistic, matchers
from visrec.core.pca import PCA
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.faces.classic import Fisherfaces, fit_fisherfaces
from visrec.faces.eigenfaces import Eigenfaces, gray_face
from visrec.faces.refined import description, recognizer, similarity
from visrec.plots import sketch
from visrec.plots.gallery import strip
from visrec.plots.ranking import number
from visrec.ui.kit import page, show
from visrec.ui.labs.faces.inputs import FaceQuery, face_of
from visrec.ui.labs.faces.plots import levels
from visrec.ui.labs.faces.work import Recognizer, face_space
from visrec.ui.server.cache import cached

TABLE_ROWS = 5
RULES: dict[str, tuple[str, str, object]] = {
    "nearest": (
        "A person scores minus the mean squared error to their nearest training face.",
        r"-\min_i \tfrac{1}{r} \|w - w_i\|^2",
        (matchers.mean_squared_error, matchers.squared_distances, matchers.best_by_class),
    ),
    "logistic": (
        "Each person has a regression against all the others, with C = 1. A score is its log odds.",
        r"\log \tfrac{p}{1 - p} = \beta^T w + b",
        (logistic.Logistic.__call__, logistic.fit_logistic, logistic.cost, logistic.newton),
    ),
    "fisher": (
        "Project again, onto the directions that part people most and a person's own faces least. "
        "Then take the nearest face.",
        r"\max_a \frac{a^T B a}{a^T W a}",
        (Fisherfaces.__call__, fit_fisherfaces, lda.fit_lda),
    ),
}


def steps(refined: Recognizer, classic: Recognizer, query: FaceQuery) -> None:
    with page.reporting():
        _classic_steps(classic, face_of(query, classic))
    _refined_steps(refined, face_of(query, refined))


def _classic_steps(classic: Recognizer, face: Collection) -> None:
    weights, scores = classic.features(face)[0], classic.scores(face)[0]
    text = f"Subtract the mean face and keep r = {classic.rank} coefficients."
    source = Eigenfaces.project, PCA.project
    with page.step("Classic 1. Project", text, r"w = V_r^T (x - \mu)", source):
        space = face_space(classic.train)
        seen = {
            "The face": gray_face(face.images[0], space.shape),
            "All that w says of it": levels(space.reconstruct(weights)),
        }
        first = weights[:TABLE_ROWS]
        header = ["Eigenface", *(str(k + 1) for k in range(len(first)))]
        st.html(strip(seen, crisp=True))
        st.html(sketch.table(header, [["w", *(f"{weight:z,.1f}" for weight in first)]]))
    with page.step("Classic 2. Score everyone", *RULES[classic.method]):
        _ranked_table(classic, scores)


def _refined_steps(refined: Recognizer, face: Collection) -> None:
    text = (
        "Set the face straight by its eyes, nose and mouth, and keep it from brows to chin. Then "
        "count edge directions, ripples and local binary patterns, with the mirror image's."
    )
    source = similarity.FaceSteps.window, description.describe_pixels
    with page.step("Refined 1. Describe", text, source=source):
        st.html(_aligning_steps(face))
    text = (
        "Project the description f onto directions W in which other people differ. The score is "
        "the cosine with a person's mean m, less a handicap h if their pictures share a sitting."
    )
    formula = r"s_k = \cos(W f, m_k) - h_k"
    scoring = similarity.FaceSteps.direction, recognizer.Gallery.__call__
    with page.step("Refined 2. Score everyone", text, formula, scoring):
        _ranked_table(refined, refined.scores(face)[0])
    text = (
        "Someone is always the closest, even to a stranger or a wall, so a name needs a good "
        "enough score. The threshold goes where strangers in ordinary photos rarely reach it."
    )
    rule = recognizer.stranger_threshold
    with page.step("Refined 3. Name or unknown", text, source=rule):
        best, threshold = show.row(2)
        best.metric("Best score", number(refined.scores(face).max()))
        threshold.metric("Threshold", number(refined.model().threshold))
        st.caption(
            "Nearest face and Fisherfaces set theirs on the training faces; logistic regression "
            "asks for even odds. In Evaluate, make some people strangers to see how well each "
            "works."
        )


def _ranked_table(method: Recognizer, scores: Floats) -> None:
    classes, best = method.model().classes, np.argsort(-scores, kind="stable")[:TABLE_ROWS]
    rows = ([f"{rank}. {classes[k]}", f"{scores[k]:z,.3f}"] for rank, k in enumerate(best, 1))
    st.html(sketch.table([f"The best {len(best)} of {len(classes):,}", "Score"], rows))


@cached("Drawing")
def _aligning_steps(face: Collection) -> str:
    return strip(similarity.step_pictures(face.images[0]))
