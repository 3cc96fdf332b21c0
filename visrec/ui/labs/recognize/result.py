"""Each method's answer for one face."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import gray_face
from visrec.plots.ranking import best_classes
from visrec.ui.kit import answers, page, show
from visrec.ui.kit.model_panel import misfit
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import listed
from visrec.ui.labs.faces import measured, people
from visrec.ui.labs.faces.inputs import FaceQuery, face_of, face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached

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
    with right:
        _answer(refined.title, refined, face, test)
    with left, page.reporting():
        _answer("Classic", classic, face_of(query, classic), test)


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


def _answer(title: str, method: Recognizer, face: Collection, test: Collection) -> None:
    (scores,), pictures = method.scores(face), _closest_thumbnails(method, face)
    is_scored = not (method.file and misfit(method.file, method.train, test))
    answers.answer(
        title,
        method.model(),
        scores,
        face.labels[0] if is_scored else "",
        pictures,
        unit=method.unit,
        algorithm=method.algorithm,
        is_best=title == "Refined",
        advice=ADVICE,
    )
    if test and is_scored and face.labels[0]:  # a set's figures say nothing of other photos
        closest, named = (method.evaluation(test, reject=reject).right for reject in (False, True))
        st.caption(
            f"The closest person is right for **{closest:,} of {len(test):,}** test faces of "
            f"{plain(face_set())}. With the reject line, **{named:,}** answers are right."
        )


@cached("Drawing")
def _closest_thumbnails(method: Recognizer, face: Collection) -> dict[str, str]:
    classes, pictures = method.model().classes, {}
    for k in best_classes(method.scores(face)[0]):
        if (image := method.closest_picture(face, classes[k])) is not None:
            pictures[classes[k]] = answers.thumbnail(image)
    return pictures
