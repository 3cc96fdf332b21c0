"""The scenes lab's main result. A `query` is a collection of the one picture to classify."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from visrec.data import weights
from visrec.data.collection.items import Collection
from visrec.plots import layers, ranking, style
from visrec.scenes import BIN_COUNTS
from visrec.ui.kit import answers, rungs, settings, together, verdicts, viewer
from visrec.ui.labs.scenes import drawings, work
from visrec.ui.server.cache import cached
from visrec.ui.server.turns import Need
from visrec.ui.server.waiting import is_done_in_a_while


def result(collection: Collection, query: Collection, bins: int) -> DeltaGenerator:
    """The picture, what each method calls it, and its histograms. Returns the place below."""
    train, test, (item,) = collection.train, collection.test, query.items
    picture, *places = answers.places(rungs.count())
    with picture:
        answers.question(item, item.image, train.classes)
        settings.again_on_a_phone("channel-bins")
    with places[0]:
        rungs.heading("Classic", work.ClassicScenes.algorithm, "")
        viewer.view(_classic_verdict(train, query), key="answer-Classic")
    with places[1]:
        if is_done_in_a_while(partial((refined := work.RefinedScenes(train)).scores, query)):
            _answer("Refined", refined, query, is_best=not weights.is_available())
        else:
            rungs.on_its_way("Refined")
    for place in places[2:]:
        with place:
            if (pretrained := work.PretrainedScenes(train)).is_ready_for(query):
                _answer("Pretrained", pretrained, query, is_best=True)
            else:
                rungs.stand_in()
    details = answers.details()
    with details:
        viewer.view(drawings.beside_nearest(train, query), key="histograms")
    if test:
        with places[0]:
            classic_score(collection, "score-Classic")
        _, *others = work.methods_for(train, bins, test).items()
        for place, (name, method) in zip(places[1:], others, strict=False):
            with place:
                if is_done_in_a_while(partial(method.scores, test), Need.LATER):
                    score = ranking.test_score(method.right(test), len(test))
                    viewer.view(layers.frames("", [score]), key=f"score-{name}")
    details.caption(verdicts.how_tested(collection))
    return details


def classic_score(collection: Collection, key: str) -> None:
    test = collection.test
    scores = [ranking.test_score(n, len(test)) for n in work.right_by_bins(collection.train, test)]
    viewer.view(layers.frames("channel-bins", scores), key=key)


def _answer(
    name: str, method: work.RefinedScenes | work.PretrainedScenes, query: Collection, is_best: bool
) -> None:
    (item,), pictures = query.items, answers.class_thumbnails(method.train)
    rungs.heading(name, method.algorithm, "", is_answer=is_best and not item.label)
    model, color = method.fair_to(item).model(), style.RUNGS[name]
    if isinstance(method, work.PretrainedScenes):
        scores = model.matcher(work.seen_by_network(query)[1][None])
    else:
        scores = method.scores(query)
    together.note_result(f"{name} says {model.matches(scores)[0].label}")
    html = ranking.verdict(model, scores[0], item.label, pictures, color, reject=False)
    viewer.view(layers.frames("", [html]), key=f"answer-{name}")


@cached("Finding the nearest")
def _classic_verdict(train: Collection, query: Collection) -> layers.Layer:
    """For each number of bins, the ranked classes, each with its nearest picture."""
    (item,), frames = query.items, []
    for bins in BIN_COUNTS:
        classic = work.ClassicScenes(train, bins).fair_to(item)
        nearest = classic.nearest_by_class(query)
        pictures = {name: answers.thumbnail(classic.train.images[i]) for name, i in nearest.items()}
        answer = classic.model(), classic.scores(query)[0], item.label, pictures, style.CLASSIC
        frames.append(ranking.verdict(*answer, unit="distance", reject=False))
    return layers.frames_by_dial({"channel-bins": frames})
