"""The objects lab's main result: the picture, and each method's ranked matches and test score."""

from dataclasses import replace
from functools import partial

import streamlit as st

from visrec.core.classifier import Classifier
from visrec.data import weights
from visrec.data.arrays import Floats
from visrec.plots import layers, ranking, style
from visrec.ui.kit import answers, rungs, settings, show, together, verdicts, viewer
from visrec.ui.kit.classifying import Learner
from visrec.ui.kit.model_panel import show_loaded
from visrec.ui.kit.training import Departure, show_training
from visrec.ui.labs.objects import drawings, work
from visrec.ui.labs.objects.light import LIGHTS, LitPicture
from visrec.ui.server.cache import cached
from visrec.ui.server.waiting import is_done_in_a_while

_ADVICE = (
    "If it is the first of these, add a training photo from this side and in this light, or fill "
    "more of the picture with it."
)
_NOT_YOURS = "It knows only the things in this set. To teach it yours, press “Your own…”."


def result(
    bench: work.Bench, query: LitPicture, departures: list[Departure], note: str = ""
) -> tuple[work.Bench, str]:
    """Returns the bench with every rung that is ready, and what its models were trained on."""
    train, test = bench.collection.train, bench.collection.test
    picture, *places = answers.places(rungs.count())
    with picture:
        answers.question(query.item, query.layer, train.classes)
        settings.again_on_a_phone("light")
    shown = {}
    for (name, method), place in zip(bench.methods.items(), places, strict=False):
        with place:
            if name == "Classic" or is_done_in_a_while(partial(_prepare, method, query)):
                is_best = name == "Refined" and not weights.is_available()
                _answer(bench, name, query, is_best=is_best)
                shown[name] = place
            else:
                rungs.on_its_way(name)
    if work.PretrainedObjects(train).has_seen(test):
        bench = replace(bench, has_network=True)
    for place in places[2:]:
        with place:
            if bench.has_network and rungs.has_network_for(lambda: work.seen_by_network(query)):
                _answer(bench, "Pretrained", query, is_best=True)
                shown["Pretrained"] = place
            else:
                rungs.stand_in()
    for name, place in shown.items():
        if test and name in bench.scored.methods:
            with place:
                show_score(bench, name, f"score-{name}")
    with answers.details():
        verdicts.follow(
            partial(drawings.compared, bench.classic, query), "histograms", can_wait=True
        )
        if bench.loaded:
            show_loaded("objects", bench.loaded, train, test)
        trained_on = show_training("objects", train, departures)
        st.caption(f"{note} {verdicts.how_tested(bench.collection)}")
    return bench, f"{trained_on} {note}"


def classic_verdict(bench: work.Bench, query: LitPicture, key: str) -> None:
    """The classic answer and its test score once more, for a step."""
    left, right = show.row(2)
    bench = bench.only("Classic")
    with left:
        verdicts.follow(partial(_verdict, bench, "Classic", query, False), f"{key}-answer")
    with right:
        viewer.view(query.layer, key=f"{key}-picture", alt="The picture asked about")
        if bench.collection.test:
            show_score(bench, "Classic", f"{key}-score")


def show_score(bench: work.Bench, name: str, key: str) -> None:
    verdicts.follow(partial(_test_score, bench.only(name), name), key, can_wait=True)


@cached("Learning the objects")
def _prepare(method: Learner, query: LitPicture) -> None:
    method.model()
    work.query_scores(method, query)


def _answer(bench: work.Bench, name: str, query: LitPicture, is_best: bool) -> None:
    method, is_answer = bench.methods[name], is_best and not query.item.label
    (match,) = bench.model(method).matches(work.query_scores(method, query)[None])
    together.note_result(f"{name} says {match.label if match.accepted else 'unknown'}")
    rungs.heading(name, method.algorithm, "", is_answer=is_answer)
    verdicts.follow(partial(_verdict, bench.only(name), name, query, is_answer), f"answer-{name}")


@cached("Matching")
def _verdict(
    bench: work.Bench, name: str, query: LitPicture, is_answer: bool, in_full: bool
) -> layers.Layer:
    method, pictures = bench.methods[name], answers.class_thumbnails(bench.collection.train)
    actual = query.item.label if name in bench.scored.methods else ""
    color = style.RUNGS.get(name, style.REFINED)
    advice = (_NOT_YOURS if bench.collection.shared else _ADVICE) * is_answer

    def verdict(model: Classifier, scores: Floats) -> str:
        return ranking.verdict(model, scores, actual, pictures, color, advice=advice)

    model, scores = bench.model(method), work.query_scores(method, query)
    if work.uses_network(method):  # too slow to try every light
        now = verdict(model, scores)
        frames = {"light": [now if s == query.stops else ranking.waiting(now) for s in LIGHTS]}
    else:
        frames = {"light": [verdict(model, row) for row in method.scores(query.in_every_light)]}
    if in_full:
        frames["strictness"] = [verdict(each, scores) for each in bench.by_strictness(method)]
    if in_full and name == "Classic":
        frames["bins"] = [
            verdict(bench.model(other), work.query_scores(other, query))
            if other
            else ranking.waiting(verdict(model, scores))
            for other in bench.classic.by_bins()
        ]
    return layers.frames_by_dial(frames)


@cached("Testing")
def _test_score(bench: work.Bench, name: str, in_full: bool) -> layers.Layer:
    method, test = bench.methods[name], bench.collection.test

    def score(method: Learner, model: Classifier) -> str:
        return ranking.test_score(method.right(test, model.threshold), len(test))

    frames = {"strictness": [score(method, model) for model in bench.by_strictness(method)]}
    if in_full and name == "Classic":
        waiting = ranking.waiting(score(method, bench.model(method)))
        frames["bins"] = [
            score(other, bench.model(other)) if other else waiting
            for other in bench.classic.by_bins()
        ]
    return layers.frames_by_dial(frames)
