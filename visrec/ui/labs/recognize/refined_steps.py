"""The lecture's second half: the ladder, and then each refined idea by itself."""

from dataclasses import asdict
from functools import partial

import numpy as np
import streamlit as st

from visrec import faces
from visrec.core.matchers import squared_distances
from visrec.data.collection.items import Collection
from visrec.faces import ladder
from visrec.faces.refined import description, landmarks, recognizer, similarity
from visrec.faces.refined.cells import lift_shadows
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.plots.overlays import stretch
from visrec.plots.ranking import number
from visrec.ui.kit import ladder as stairs
from visrec.ui.kit import page
from visrec.ui.labs.faces import climbing
from visrec.ui.labs.faces.plots import figures, with_points
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.recognize import answer, plots
from visrec.ui.server import waiting
from visrec.ui.server.cache import cached

IDEAS: dict[str, tuple[str, str, str, object]] = {
    "align": (
        "Refined 1. Align",
        "Find five landmarks $p_j$: the eyes, the nose and the corners of the mouth. Then turn and "
        "scale the face (by $a$) and move it (by $c$) to bring them near their usual places $q_j$.",
        r"\min_{a, c} \sum_j |a q_j + c - p_j|^2",
        (landmarks.follow_cascade, landmarks.pose, landmarks.cut_out),
    ),
    "inner": (
        "Refined 2. Inner face",
        "Hair, clothes and background say more about the day than about the person. So keep only "
        "the face from brows to chin.",
        "",
        similarity.FaceSteps.window,
    ),
    "edges": (
        "Refined 3. Edges and texture",
        "Light changes gray levels more than it changes edges. So in each small cell, count edge "
        "directions, ripples and texture patterns. The description $f$ adds up these counts $g$ "
        "for the face $x$ and for its mirror image.",
        r"f = g(x) + g(\text{mirror}(x))",
        (description.describe_pixels, description.edges, description.ripples, description.texture),
    ),
    "learned": (
        "Refined 4. Learned similarity",
        "Photos of other people gave 400 directions $W$ in which people differ, and one person's "
        "photos do not. Subtract the average description $\\bar f$ and project. Each square here "
        "is one number of the result $u$.",
        r"u = \frac{W (f - \bar f)}{\|W (f - \bar f)\|}",
        similarity.FaceSteps.direction,
    ),
}


def climb(train: Collection, face: Collection, test: Collection) -> None:
    text = (
        "Switch on one idea at a time. The pictures show what is compared, and the bars how often "
        "the closest person is right. Does every idea help by itself?"
    )
    with page.step("From Classic to Refined", text, source=(ladder.fit_stop, ladder.seen_at)):
        if waiting.is_done(partial(_ladder, train, face, test)):
            ideas, pictures = _ladder(train, face, test)
            score = f"On {len(test):,} test faces of this set." if test else "On news photos."
            stairs.ladder(ideas, pictures, score=score, form=".1%")
        else:
            st.markdown(":shimmer[Fitting every stop…]")
        st.caption(faces.ladder_scores().measured_on)


def refined_steps(refined: Recognizer, face: Collection) -> None:
    pictures = _step_strips(refined, face)
    for key, explanation in IDEAS.items():
        switches = [key] if hasattr(refined.steps, key) else []
        with page.step(*explanation, controls=switches):
            st.html(pictures[key])
            if switches:
                st.markdown(_gain(refined.steps, key))
    text = (
        "A person's score is the cosine between $u$ and the mean $m_k$ of their pictures: near 0 "
        "for a stranger, and at most 1. Pictures from one sitting make anyone look alike, so a "
        "handicap $h_k$ comes off."
    )
    formula = r"s_k = \cos(u, m_k) - h_k"
    scoring = recognizer.Gallery.__call__, recognizer.sitting_handicaps
    source = scoring if refined.steps.learned else scoring[0]
    with page.step("Refined 5. Score everyone", text, formula, source):
        st.html(answer.present_answer(refined, face, face.labels[0]))
    text = (
        "Someone is always the closest, even to a stranger or a wall. So a name needs a score that "
        "strangers in ordinary photos rarely reach. Below that threshold, the answer is “unknown”."
    )
    with page.step("Refined 6. Name or unknown", text, source=recognizer.stranger_threshold):
        (match,), threshold = (
            refined.model().matches(refined.scores(face)),
            refined.model().threshold,
        )
        numbers = {
            "is the best score": number(match.score),
            "is the threshold": number(threshold),
            "is the answer": match.label if match.accepted else "unknown",
        }
        st.html(strip({"The face": face.images[0]}))
        st.html(figures(numbers))


def _gain(steps: similarity.FaceSteps, key: str) -> str:
    """What one idea brings, with the other two as they are switched now."""
    rows = faces.step_gains().rows
    off, on = (
        next(row for row in rows if row.items() >= (asdict(steps) | {key: is_on}).items())
        for is_on in (False, True)
    )
    state = "" if getattr(steps, key) else ":orange-badge[switched off] "
    return (
        f"{state}In news photos of 10 people, the closest is right for "
        f"**{on['Closest is right']:.0%}** with this idea, and **{off['Closest is right']:.0%}** "
        "without it."
    )


@cached("Climbing the ladder")
def _ladder(
    train: Collection, face: Collection, test: Collection
) -> tuple[list[stairs.Idea], Layer]:
    ideas, frames, labels = [], [], np.array(train.labels)
    for stop, method in enumerate(climbing.stops(train)):
        name, why = ladder.STOPS[stop], climbing.WHYS[stop]
        score = faces.ladder_scores().rows[stop]["Closest is right"]
        if test:
            why += f" On news photos of 10 people: {score:.0%}."
            score = method.evaluation(test, reject=False).accuracy
        ideas.append(stairs.Idea(name, why, score))
        closest = method.model().classes[method.scores(face).argmax()]
        theirs = Collection(tuple(train.items[i] for i in np.flatnonzero(labels == closest)[:20]))
        nearest = squared_distances(method.features(face), method.features(theirs)).argmin()
        pair = {"This face": face.images[0], "The closest": theirs.items[nearest].image}
        seen = strip({words: plots.as_seen(stop, image) for words, image in pair.items()})
        words = answer.verdict(closest, True, face.labels[0])
        frames.append(f'{seen}<p class="face-verdict"><b>Closest:</b> {words}</p>')
    return ideas, layers.frames(stairs.DIAL, frames)


@cached("Drawing")
def _step_strips(refined: Recognizer, face: Collection) -> dict[str, str]:
    crop, (features,) = face.images[0], refined.features(face)
    found, aligned, inner = faces.step_pictures(crop, plots.SEEN_SIDE).values()
    classes, order = refined.model().classes, np.argsort(-refined.scores(face)[0])
    known, labels = refined.features(refined.train), np.array(refined.train.labels)
    numbers = {"This face": features}
    for words, k in zip(("The closest person", "The next person"), order, strict=False):
        numbers[f"{words}: {classes[k]}"] = known[labels == classes[k]].mean(axis=0)
    marked = with_points(crop, faces.find_landmarks(crop).points)
    described = {
        "Inner face": inner,
        "Shadows lifted": stretch(lift_shadows(inner.astype(float))),
        "Edge directions in each cell": plots.as_seen(ladder.EDGES, crop),
    }
    return {
        "align": strip({"Landmarks": marked, "As found": found, "Aligned": aligned}),
        "inner": strip({"Whole head": aligned, "Inner face": inner}),
        "edges": strip(described),
        "learned": strip({title: plots.squares(u) for title, u in numbers.items()}),
    }
