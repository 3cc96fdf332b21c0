"""Both methods compared, and the downloads."""

from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.collection.items import Collection
from visrec.ui.kit import settings, show
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work
from visrec.ui.labs.verify.live import Thresholds


def evaluate(
    methods: dict[str, Recognizer], chosen: Recognizer, test: Collection, line: Thresholds
) -> None:
    rows = []
    for name, method in methods.items():
        _, scoring = work.halves(method, test)
        rate = f"{work.claims(method, test).equal_error_rate:.2%}"
        errors = plots.errors_row(scoring, work.usual_threshold(method, test))
        rows.append({"Method": name, "Equal error rate": rate, **errors})
    st.container(key="scores-claims").table(rows, border="horizontal")
    side, chart = st.columns([1, 2], gap="medium")
    with side:
        st.markdown(
            "The **ROC curve** shows both errors at every threshold: closer to the top left is "
            "better. The **equal error rate** is where false accepts and false rejects are equally "
            f"common. Both use every test face of {plain(face_set())}; the table's counts use the "
            "half that did not choose the classic threshold."
        )
        settings.again("threshold")
    with chart:
        figure = show.drawn(plots.roc_figure, methods, test)
        dot = plots.roc_point(chosen, test, line.stops, len(methods))
        show.chart(figure, key="roc", alt="ROC curves of both methods", moves=[dot])


def downloads(method: Recognizer, test: Collection) -> None:
    curve, distances = work.claims(method, test).curve, work.distances(method, test)
    header = ["file", "person", *method.model().classes]
    rows = ([item.name, item.label, *row] for item, row in zip(test.items, distances, strict=True))
    rates = [("threshold", "false accept rate", "false reject rate"), *zip(*curve, strict=True)]
    with st.container(horizontal=True):
        show.download("Distances (CSV)", partial(exports.csv_table, [header, *rows]), "claims.csv")
        show.download("ROC (CSV)", partial(exports.csv_table, rates), "roc.csv")
