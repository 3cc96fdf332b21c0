"""Both methods compared, and the downloads."""

from functools import partial

import streamlit as st

from visrec.data import exports
from visrec.data.collection.items import Collection
from visrec.ui.kit import show
from visrec.ui.kit.text import plain
from visrec.ui.labs.faces.inputs import face_set
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work


def evaluate(methods: dict[str, Recognizer], test: Collection) -> None:
    rows = []
    for name, method in methods.items():
        _, scoring = work.halves(method, test)
        rate = f"{work.claims(method, test).equal_error_rate:.2%}"
        errors = plots.errors_row(scoring, work.usual_threshold(method, test)[0])
        rows.append({"Method": name, "Equal error rate": rate, **errors})
    st.table(rows, border="horizontal")
    st.caption(
        f"Measured on {plain(face_set())}. The equal error rate and the ROC are over every pair of "
        "a test face and a person. The classic threshold has the fewest errors on one half of the "
        "test faces, and the refined one is Recognize's line. Both are scored on the other half."
    )
    show.chart(
        show.drawn(plots.roc_figure, methods, test), key="roc", alt="ROC curves of both methods"
    )


def downloads(method: Recognizer, test: Collection) -> None:
    curve, distances = work.claims(method, test).curve, work.distances(method, test)
    header = ["file", "person", *method.model().classes]
    rows = ([item.name, item.label, *row] for item, row in zip(test.items, distances, strict=True))
    rates = [("threshold", "false accept rate", "false reject rate"), *zip(*curve, strict=True)]
    with st.container(horizontal=True):
        show.download("Distances (CSV)", partial(exports.csv_table, [header, *rows]), "claims.csv")
        show.download("ROC (CSV)", partial(exports.csv_table, rates), "roc.csv")
