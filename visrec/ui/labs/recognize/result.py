"""Each method's answer for one face."""

import streamlit as st

from visrec.data.collection.items import Collection
from visrec.faces.eigenfaces import gray_face
from visrec.plots.ranking import best_classes
from visrec.ui.kit import answers, page, show
from visrec.ui.kit.model_panel import misfit
from visrec.ui.labs.faces.inputs import FaceQuery, face_of
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.server.cache import cached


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


def _answer(title: str, method: Recognizer, face: Collection, test: Collection) -> None:
    (scores,), pictures = method.scores(face), _closest_thumbnails(method, face)
    is_scored = not (method.file and misfit(method.file, method.train, test))
    actual = face.labels[0] if is_scored else ""
    answers.answer(title, method.model(), scores, actual, pictures, unit=method.unit)
    if test and is_scored:
        closest, named = (method.evaluation(test, reject=reject).right for reject in (False, True))
        name = f"{method.title}, r = {method.rank}: the" if method.rank else "The"
        st.caption(
            f"{name} closest person is right for **{closest:,} of {len(test):,}** test faces. "
            f"With the reject line, **{named:,}** answers are right."
        )


@cached("Drawing")
def _closest_thumbnails(method: Recognizer, face: Collection) -> dict[str, str]:
    classes, pictures = method.model().classes, {}
    for k in best_classes(method.scores(face)[0]):
        if (image := method.closest_picture(face, classes[k])) is not None:
            pictures[classes[k]] = answers.thumbnail(image)
    return pictures
