"""Each method's answer for one face. The classic one follows r."""

from dataclasses import replace
from functools import partial

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import gray_face
from visrec.plots import layers
from visrec.ui.kit import answers, page, show, together, viewer
from visrec.ui.kit.model_panel import misfit
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import listed
from visrec.ui.labs.faces import measured, people
from visrec.ui.labs.faces.inputs import FaceQuery, face_of
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.recognize import answer
from visrec.ui.server import waiting

ADVICE = "If it is them, add more photos of them, in other light and with other expressions."


def show_result(
    refined: Recognizer, classic: Recognizer, query: FaceQuery, test: Collection
) -> None:
    """The face, and each method's answer with the closest people in order."""
    picture, left, right = answers.places()
    with picture:
        face = face_of(query, refined)
        portrait = show.encode(gray_face(face.images[0], refined.mean_face.shape), crisp=True)
        answers.question(face.items[0], portrait, refined.train.classes)
    is_of_set = bool(test and face.labels[0])  # a set's figures say nothing of other photos
    with right:
        is_scored = not (refined.file and misfit(refined.file, refined.train, test))
        st.html(answer.present_answer(refined, face, face.labels[0] if is_scored else ""))
        if is_of_set and is_scored:
            st.html(answer.present_tally(refined, test))
        (match,) = refined.model().matches(refined.scores(face))
        together.note_result(f"{refined.title} says {match.label if match.accepted else 'unknown'}")
        if not match.accepted and not refined.file:
            st.caption(f"The closest is **{plain(match.label)}**, but not close enough. {ADVICE}")
    with left, page.reporting():
        show_classic(classic, face_of(query, classic), test, "classic")
        if is_of_set:
            show_tally(classic, test, "tally")


def show_classic(classic: Recognizer, face: Collection, test: Collection, key: str) -> None:
    """The answer at the present r stands in until every r is fitted."""
    classic.model()  # refuses faces that the method cannot learn from
    every = partial(answer.answers_by_rank, replace(classic, rank=0), face, test)
    if waiting.is_ahead(every):
        frames, pictures = every()
        st.html(pictures)
    else:
        frames = layers.frames("", [answer.present_answer(classic, face, face.labels[0])])
    viewer.view(frames, key=key)


def show_tally(classic: Recognizer, test: Collection, key: str) -> None:
    every = partial(answer.tallies_by_rank, replace(classic, rank=0), test)
    if waiting.is_ahead(every):
        viewer.view(every(), key=key)
    else:
        viewer.view(layers.frames("", [answer.present_tally(classic, test)]), key=key)


def show_doubts(refined: Recognizer, query: FaceQuery) -> None:
    """How often the line errs on a photo like this one, and who needs more photos."""
    if refined.file:
        return
    model, labels = refined.model(), refined.train.labels
    if lone := [name for name in people.added_to(refined.train) if labels.count(name) == 1]:
        needed = model.threshold + measured.handicap(refined, lone[0])
        named = 1 - measured.ordinary_rates(refined, lone[0], needed).false_rejects
        st.info(
            f"Add more photos of {plain(listed(lone))}. Known from one news photo, a person is "
            f"named in only about {named:.0%} of their others.",
            icon=":material/add_a_photo:",
        )
    if not isinstance(query, Collection):
        (closest,) = model.matches(refined.scores(face_of(query, refined)))
        measured.show_rates(refined, closest.label, model.threshold)
