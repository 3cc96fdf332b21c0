"""The scenes lab's main result. A `query` is a collection of the one picture to classify."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from visrec.data.collection.items import Collection
from visrec.plots.ranking import best_classes
from visrec.scenes.classic import distances
from visrec.ui.kit import answers
from visrec.ui.labs.scenes import work
from visrec.ui.labs.scenes.plots import histograms
from visrec.ui.server.cache import cached


def result(collection: Collection, query: Collection, bins: int) -> DeltaGenerator:
    """The picture, what each method calls it, and its histograms. Returns the place below."""
    train, (item,) = collection.train, query.items
    refined, classic = work.RefinedScenes(train), work.ClassicScenes(train, bins)
    picture, first, second = answers.places()
    with picture:
        answers.question(item, item.image, train.classes)
    with first:
        (scores,), pictures = refined.scores(query), answers.class_thumbnails(train)
        answers.answer("Refined", refined.model(), scores, item.label, pictures, reject=False)
    with second:
        (scores,), (pictures, numbers) = classic.scores(query), _drawn(classic, query)
        answers.answer(
            "Classic", classic.model(), scores, item.label, pictures, unit="distance", reject=False
        )
    details = answers.details()
    details.html(numbers)
    if collection.test:
        tested = work.evaluations(train, bins, collection.test)
        details.markdown(
            f"Of {len(collection.test):,} test pictures, the refined method gets "
            f"**{tested['Refined'].right:,}** right, the classic **{tested['Classic'].right:,}**."
        )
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
