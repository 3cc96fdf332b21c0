"""The steps that lead to each method's answer."""

from dataclasses import asdict

import numpy as np
import streamlit as st

from visrec import faces
from visrec.core import lda, logistic, matchers
from visrec.core.pca import PCA
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.faces.classic import Fisherfaces, fit_fisherfaces
from visrec.faces.eigenfaces import Eigenfaces, gray_face
from visrec.faces.refined import description, landmarks, recognizer, similarity
from visrec.plots import sketch
from visrec.plots.gallery import strip
from visrec.plots.ranking import number
from visrec.ui.kit import page, show
from visrec.ui.labs.faces.inputs import STEPS, FaceQuery, face_of
from visrec.ui.labs.faces.plots import levels, signed, with_points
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
IDEAS: dict[str, tuple[str, str, object]] = {
    "align": (
        "Four regressions move five points p onto the eyes, the nose and the mouth. Then turn, "
        "scale and move the face until they lie near their usual places q. Points are x + iy.",
        r"\min_{a, c} \sum_j |a q_j + c - p_j|^2",
        (landmarks.follow_cascade, landmarks.pose, landmarks.cut_out),
    ),
    "inner": (
        "Hair and background belong to the day, so keep the face x from brows to chin. Count its "
        "edge directions, ripples and local binary patterns g, with its mirror image's.",
        r"f = g(x) + g(\text{mirror}(x))",
        (similarity.FaceSteps.window, description.describe_pixels),
    ),
    "learned": (
        "Project f onto directions W, learned by PCA and LDA from other people, in which people "
        "differ and one person's photos do not. Each square here is one of the numbers of u.",
        r"u = \frac{W (f - \bar f)}{\|W (f - \bar f)\|}",
        similarity.FaceSteps.direction,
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
    pictures = _step_strips(refined, face)
    for index, (key, explanation) in enumerate(IDEAS.items(), 1):
        with page.step(f"Refined {index}. {STEPS[key]}", *explanation):
            st.html(pictures[key])
            st.markdown(_gain(refined.steps, key))
    st.caption(f"{faces.step_gains().measured_on} The switches are under **Refined steps**, above.")
    text = (
        "The score is the cosine with a person's mean direction m, less a handicap h if their "
        "pictures share a sitting."
    )
    scoring = recognizer.Gallery.__call__, recognizer.sitting_handicaps
    source = scoring if refined.steps.learned else scoring[0]
    with page.step("Refined 4. Score everyone", text, r"s_k = \cos(u, m_k) - h_k", source):
        _ranked_table(refined, refined.scores(face)[0])
    text = (
        "Someone is always the closest, even to a stranger or a wall, so a name needs a good "
        "enough score. The threshold goes where strangers in ordinary photos rarely reach it. "
        "Verify starts at the same line."
    )
    rule = recognizer.stranger_threshold
    with page.step("Refined 5. Name or unknown", text, source=rule):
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


def _gain(steps: similarity.FaceSteps, key: str) -> str:
    """What one idea brings, with the other two as they are switched now."""
    rows = faces.step_gains().rows
    off, on = (
        next(row["Named"] for row in rows if row.items() >= (asdict(steps) | {key: is_on}).items())
        for is_on in (False, True)
    )
    state = "" if getattr(steps, key) else ":orange-badge[switched off] "
    return f"{state}Named in news photos: **{off:.0%}** without this step, **{on:.0%}** with it."


@cached("Drawing")
def _step_strips(refined: Recognizer, face: Collection) -> dict[str, str]:
    crop, (features,) = face.images[0], refined.features(face)
    found, aligned, inner = faces.step_pictures(crop).values()
    closest = refined.model().classes[refined.scores(face).argmax()]
    theirs = refined.features(refined.train)[np.array(refined.train.labels) == closest].mean(axis=0)
    numbers = {"This face": features, f"The closest: {closest}": theirs}
    marked = with_points(crop, faces.find_landmarks(crop).points)
    return {
        "align": strip({"Landmarks": marked, "As found": found, "Aligned": aligned}),
        "inner": strip({"Whole head": aligned, "Inner face": inner}),
        "learned": strip(
            {title: signed(u[:400].reshape(20, 20)) for title, u in numbers.items()}, crisp=True
        ),
    }
