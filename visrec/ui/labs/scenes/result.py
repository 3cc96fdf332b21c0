"""The scenes lab's main result. A `query` is a collection of the one picture to classify."""

from typing import Any

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from visrec.data import weights
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.plots.ranking import best_classes
from visrec.scenes.classic import distances
from visrec.ui.kit import answers, rungs
from visrec.ui.kit.classifying import Learner
from visrec.ui.labs.scenes import work
from visrec.ui.labs.scenes.plots import histograms
from visrec.ui.server.cache import cached


def result(collection: Collection, query: Collection, bins: int) -> DeltaGenerator:
    """The picture, what each method calls it, and its histograms. Returns the place below."""
    train, (item,) = collection.train, query.items
    classic, (picture, *places) = work.ClassicScenes(train, bins), answers.places(rungs.count())
    with picture:
        answers.question(item, item.image, train.classes)
    nearest, numbers = _drawn(classic, query)

    def answer(name: str, method: Learner, scores: Floats, **options: Any) -> None:
        pictures = nearest if method is classic else answers.class_thumbnails(train)
        options |= {"reject": False, "algorithm": method.algorithm}
        answers.answer(name, method.model(), scores[0], item.label, pictures, **options)

    refined, pretrained = work.RefinedScenes(train), work.PretrainedScenes(train)
    with places[0]:
        answer("Classic", classic, classic.scores(query), unit="distance")
    with places[1]:
        answer("Refined", refined, refined.scores(query), is_best=not weights.is_available())
    for place in places[2:]:
        with place:
            if pretrained.is_ready_for(query):
                scores = pretrained.model().matcher(work.seen_by_network(query)[1][None])
                answer("Pretrained", pretrained, scores, is_best=True)
            else:
                rungs.stand_in()
    details = answers.details()
    details.html(numbers)
    if test := collection.test:
        tested = work.evaluations(train, bins, test)
        rights = ", ".join(f"{name} **{found.right:,}**" for name, found in tested.items())
        details.markdown(f"**Right, of all {len(test):,} test pictures:** {rights}.")
    return details


@cached("Finding the nearest")
def _drawn(classic: work.ClassicScenes, query: Collection) -> tuple[dict[str, str], str]:
    """The nearest picture of each ranked class, and the histograms beside the very nearest's."""
    train, classes, (scores,) = classic.train, classic.model().classes, classic.scores(query)
    own, views = classic.features(query), classic.features(train)
    to_each, labels = distances(own[0], views), np.array(train.labels)
    nearest = {
        classes[k]: np.where(labels == classes[k], to_each, np.inf).argmin()
        for k in best_classes(scores)
    }
    pictures = {name: answers.thumbnail(train.items[i].image) for name, i in nearest.items()}
    return pictures, histograms(own[0], views[next(iter(nearest.values()))])
