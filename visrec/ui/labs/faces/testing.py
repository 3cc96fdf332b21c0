"""The recognize lab on all the test faces: accuracy against r, the confusion matrix, downloads."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from visrec.core.evaluation import Evaluation
from visrec.data import exports
from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.framing import mean_face_of
from visrec.plots.exhibits import Exhibits, picture_exhibits
from visrec.plots.gallery import Tile, gallery
from visrec.ui.kit import settings, show
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.model_panel import loaded_file, model_panel
from visrec.ui.kit.paging import one_page
from visrec.ui.labs.faces import work
from visrec.ui.labs.faces.plots import accuracy_figure
from visrec.ui.labs.faces.recognition import closest_picture
from visrec.ui.labs.faces.work import METHODS, Recognizer
from visrec.ui.server.cache import cached

QUICK_SWEEP = 30_000  # people × training faces, up to which all three curves are drawn unasked


def default_or_loaded(train: Collection) -> Recognizer:
    """The default method, or in its place the face model that the visitor opened."""
    return Recognizer(train, file=loaded_file("faces", mean_face_of))


def by_rank(textbook: Recognizer, test: Collection) -> None:
    accuracy = work.evaluation(Recognizer(textbook.train), test, False).accuracy
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = _accuracy_figure(replace(textbook, rank=0), test, accuracy)
        show.chart(figure, key="by-rank", alt="Accuracy against the number of eigenfaces")
        st.caption("Every r is fitted anew. A face counts as right when its closest person is.")
    with right:
        _stubborn_faces(textbook, test)


def evaluate(default: Recognizer, textbook: Recognizer, test: Collection) -> None:
    label = "Make every fourth person a stranger, and allow “unknown”"
    reject = settings.toggle(label, key="strangers")
    if reject:
        strangers = set(textbook.train.classes[3::4])
        train = textbook.train.where(lambda item: item.label not in strangers)
        default, textbook = default.on(train), textbook.on(train)
    methods = _all_methods(default, textbook)
    evaluations = _evaluations(methods, test, reject)
    training = partial(_evaluations, methods, textbook.train, reject)
    evaluation_panel(evaluations, _exhibits(methods, test), key="faces", training=training)


def downloads(default: Recognizer, textbook: Recognizer, test: Collection) -> None:
    models = {"Default": Recognizer(default.train).model}
    with suppress(InputError):  # the result above says why
        models["Classic"] = textbook.model
    model_panel(models, key="faces", check=mean_face_of)
    st.caption("A model is made from people's faces. Share it only as you would their photos.")
    if test:
        methods = _all_methods(default, textbook)
        evaluations = _evaluations(methods, test, False)
        evaluation_downloads(evaluations, _exhibits(methods, test), key="faces", title="Faces")


def _all_methods(default: Recognizer, textbook: Recognizer) -> dict[str, Recognizer]:
    """The default, then each classic method that these faces allow, the chosen one first."""
    methods = {default.title: default}
    for name, method in sorted(METHODS.items(), key=lambda pair: pair[1] != textbook.method):
        with suppress(InputError):
            if (candidate := replace(textbook, method=method)).model:
                methods[name] = candidate
    return methods


def _evaluations(
    methods: dict[str, Recognizer], pictures: Collection, reject: bool
) -> dict[str, Evaluation]:
    return {name: work.evaluation(method, pictures, reject) for name, method in methods.items()}


def _exhibits(methods: dict[str, Recognizer], test: Collection) -> Exhibits:
    train = next(iter(methods.values())).train
    features = {name: (each.features(train), each.features(test)) for name, each in methods.items()}
    return picture_exhibits(train.with_items([*train.items, *test.items]), features)


def _curves(textbook: Recognizer, test: Collection) -> dict[str, Floats]:
    train, curves = textbook.train, {}
    is_quick = len(train.classes) * len(train) <= QUICK_SWEEP
    for name, method in METHODS.items():
        if is_quick or method == textbook.method:
            with suppress(InputError):  # the result above says why, once the method is chosen
                curves[name] = (work.names_by_rank(train, test, method) == test.labels).mean(axis=1)
    return curves


@cached("Fitting every r")
def _accuracy_figure(textbook: Recognizer, test: Collection, default: float) -> str:
    return accuracy_figure(_curves(textbook, test), default).to_json()


def _stubborn_faces(textbook: Recognizer, test: Collection) -> None:
    """The faces that the chosen method gets wrong at the chosen r and at every larger one."""
    names = work.names_by_rank(textbook.train, test, METHODS[textbook.title])[textbook.rank - 1 :]
    stubborn = np.flatnonzero((names != test.labels).all(axis=0)).tolist()
    count = f"**{len(stubborn):,} of {len(test):,}** faces"
    st.markdown(f"{textbook.title}: {count} stay wrong from r = {textbook.rank} on.")
    place, cards = st.container(), []
    for index in one_page(stubborn, 6, key="stubborn"):
        item = test.items[index]
        taken_for = Counter(names[:, index].tolist()).most_common(1)[0][0]
        lookalike = closest_picture(textbook, Collection((item,)), taken_for)
        cards.append(
            [Tile(item.image, item.label, item.name), Tile(lookalike, f"taken for {taken_for}")]
        )
    place.html(gallery(cards, card_width=210))
    show.download("Curves (CSV)", partial(_curves_csv, _curves(textbook, test)), "accuracy.csv")


def _curves_csv(curves: dict[str, Floats]) -> bytes:
    rows = ((rank, *values) for rank, values in enumerate(zip(*curves.values(), strict=True), 1))
    return exports.csv_table([("r", *curves), *rows])
