"""A method's answer as HTML, and the classic one's at every r."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape

import numpy as np

from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.plots import layers, style
from visrec.plots.layers import Layer
from visrec.plots.ranking import best_classes, judgment, ranking
from visrec.ui.kit.answers import thumbnail
from visrec.ui.labs.faces.plots import figures
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.recognize import work
from visrec.ui.server.cache import cached


def verdict(closest: str, is_named: bool, actual: str, is_known: bool = True) -> str:
    """The name or "unknown", marked if the `actual` person is given. They may not be known."""
    if not actual:
        mark = ""
    elif not is_named and closest == actual:
        mark = '<mark class="unsure">too far to name</mark>'
    else:
        mark = judgment(closest, is_named, actual, is_known)
    return f"{escape(closest) if is_named else '<i>unknown</i>'} {mark}"


def answer(
    method: Recognizer,
    classes: tuple[str, ...],
    scores: Floats,
    threshold: float,
    actual: str,
    pictures: Mapping[str, str],
) -> str:
    """The verdict on one face's scores, over the closest people. `actual` is "" for a photo."""
    rung = method.title if method.method == "refined" else "Classic"
    is_known = actual in (classes if method.file else method.train.classes)
    words = verdict(classes[scores.argmax()], scores.max() >= threshold, actual, is_known)
    if rung == "Refined" and not actual:
        words += '<mark class="right">★ the answer</mark>'
    color = style.RUNGS.get(rung, style.REFINED)
    return (
        f'<div class="rung" data-rung="{rung.lower()}"></div>'
        f'<p class="face-verdict"><b>{rung}:</b> {words}<small>{method.algorithm}</small></p>'
        + ranking(classes, scores, threshold, pictures, color, method.unit)
    )


@cached("Drawing")
def present_answer(method: Recognizer, face: Collection, actual: str) -> str:
    model, (scores,), pictures = method.model(), method.scores(face), {}
    for k in best_classes(scores):
        if (image := method.closest_picture(face, model.classes[k])) is not None:
            pictures[model.classes[k]] = thumbnail(image)
    return answer(method, model.classes, scores, model.threshold, actual, pictures)


@cached("Trying every r")
def answers_by_rank(classic: Recognizer, face: Collection, test: Collection) -> tuple[Layer, str]:
    """A frame for each r, and a style sheet that holds each of their pictures only once."""
    train, is_test = classic.train, face.items[0].is_test
    rankings = work.rankings(classic, test if is_test else face)
    row = test.names.index(face.names[0]) if is_test else 0
    classes, labels, frames, used = train.classes, np.array(train.labels), [], set()
    for r, distances in enumerate(work.distances_by_rank(train, face)):
        people = tuple(classes[k] for k in rankings.people[r, row])
        nearest = {name: np.where(labels == name, distances, np.inf).argmin() for name in people}
        used |= set(nearest.values())
        pictures = {name: f"data:,{index}" for name, index in nearest.items()}
        scores, threshold = rankings.scores[r, row], rankings.thresholds[r]
        at_rank = replace(classic, rank=r + 1)
        frames.append(answer(at_rank, people, scores, threshold, face.labels[0], pictures))
    rules = (
        f'img[src="data:,{index}"] {{content: url("{thumbnail(train.items[index].image)}")}}'
        for index in sorted(used)
    )
    return layers.frames("r", frames), f"<style>{''.join(rules)}</style>"


def tally(closest: int, named: int, count: int) -> str:
    words = f"test faces are closest to the right person. With “unknown” allowed, {named:,} "
    return figures({f"{words}answers are right.": f"{closest:,} of {count:,}"})


def present_tally(method: Recognizer, test: Collection) -> str:
    closest, named = (method.evaluation(test, reject=reject).right for reject in (False, True))
    return tally(closest, named, len(test))


@cached("Trying every r")
def tallies_by_rank(classic: Recognizer, test: Collection) -> Layer:
    _, scores, thresholds = work.rankings(classic, test)
    is_closest = work.names_by_rank(classic, test) == test.labels
    is_stranger = ~np.isin(test.labels, classic.train.classes)
    is_right = np.where(scores[..., 0] >= thresholds[:, None], is_closest, is_stranger)
    counts = zip(is_closest.sum(axis=1), is_right.sum(axis=1), strict=True)
    return layers.frames("r", (tally(closest, named, len(test)) for closest, named in counts))
