"""All the test faces: accuracy against r, the confusion matrix, and the downloads."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from visrec.data import exports
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.data.order import class_order
from visrec.errors import InputError
from visrec.faces.framing import mean_face_of
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.gallery import Tile, gallery
from visrec.plots.report import NO_THRESHOLD
from visrec.ui.kit import rungs, settings, show
from visrec.ui.kit.classifying import evaluate_each
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import misfit, model_panel
from visrec.ui.kit.paging import linked_page
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import listed
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.recognize import plots, work
from visrec.ui.labs.recognize.result import show_tally


def by_rank(refined: Recognizer, classic: Recognizer, test: Collection) -> None:
    if not test:
        raise InputError("There are no test faces. Give a person a second, different picture.")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure, moves = plots.all_curves(refined, replace(classic, rank=0), test)
        show.chart(figure, key="by-rank", alt="Accuracy against r", moves=moves)
        settings.again("r")
        show_tally(classic, test, "tally-by-rank")
    with right:
        _stubborn_faces(classic, test)


def _stubborn_faces(classic: Recognizer, test: Collection) -> None:
    """The faces that the chosen method gets wrong at the chosen r and at every larger one."""
    names = work.names_by_rank(classic, test)[classic.rank - 1 :]
    stubborn = np.flatnonzero((names != test.labels).all(axis=0)).tolist()
    count = f"**{len(stubborn):,} of {len(test):,}** faces"
    st.markdown(f"{classic.title}: {count} stay wrong from r = {classic.rank} on.")
    place, cards = st.container(), []
    for index in linked_page(stubborn, 6, key="stubborn", belongs_to=face_set()):
        item = test.items[index]
        taken_for = Counter(names[:, index].tolist()).most_common(1)[0][0]
        lookalike = classic.closest_picture(Collection((item,)), taken_for)
        cards.append(
            [Tile(item.image, item.label, item.name), Tile(lookalike, f"taken for {taken_for}")]
        )
    place.html(gallery(cards, card_width=210))
    show.download(
        "Curves (CSV)", partial(_curves_csv, work.accuracy_curves(classic, test)), "accuracy.csv"
    )


def _curves_csv(curves: dict[str, Floats]) -> bytes:
    rows = ((rank, *values) for rank, values in enumerate(zip(*curves.values(), strict=True), 1))
    return exports.csv_table([("r", *curves), *rows])


def evaluate(refined: Recognizer, classic: Recognizer, test: Collection) -> None:
    controls, tally = st.columns(2, gap="large", vertical_alignment="center")
    with controls:
        settings.again("r")
        label = "Make every fourth person a stranger, and allow “unknown”"
        reject = settings.toggle(label, key="strangers")
    if test and not reject:
        with tally, suppress(InputError):  # the result above says why
            rungs.heading("Classic", "", classic.title)
            show_tally(classic, test, "evaluated")
    if reject:
        strangers = set(classic.train.classes[3::4])
        train = classic.train.where(lambda item: item.label not in strangers)
        refined, classic = replace(refined, train=train), replace(classic, train=train)
        left_out = listed(class_order(strangers)) or "nobody, as there are under four people"
        st.caption(plain(f"Left out of training here: {left_out}."))
    if refined.file and (reason := misfit(refined.file, refined.train, test)):
        st.info(f"The loaded model is not scored here, because {plain(reason)}.")
    methods = work.all_methods(refined, classic, test)
    evaluations = evaluate_each(methods, test, reject)
    training = partial(evaluate_each, methods, classic.train, reject)
    evaluation_panel(evaluations, _exhibits(methods, test), key="faces", training=training)


def downloads(refined: Recognizer, classic: Recognizer, test: Collection, trained_on: str) -> None:
    models = {}
    with suppress(InputError):  # the result above says why
        models["Classic"] = classic.model()
    models["Refined"] = replace(refined, file=None).model()
    model_panel(models, key="faces", check=mean_face_of)
    st.caption("A model is made from people's faces. Share it only as you would their photos.")
    if test:
        methods = work.all_methods(refined, classic, test)
        evaluations = evaluate_each(methods, test)
        notes = [trained_on, f"Classic methods: r = {classic.rank} eigenfaces.", NO_THRESHOLD]
        if refined.file and "Loaded" in methods:
            notes.append(f"Loaded: {refined.file.name}, as it was saved.")
        evaluation_downloads(
            evaluations, _exhibits(methods, test), key="faces", title="Faces", notes=notes
        )


def _exhibits(methods: dict[str, Recognizer], test: Collection) -> Exhibits:
    train = next(iter(methods.values())).train
    features = {name: (each.features(train), each.features(test)) for name, each in methods.items()}
    units = {name: each.unit for name, each in methods.items()}
    return picture_exhibits(train.with_items([*train.items, *test.items]), features, units)
