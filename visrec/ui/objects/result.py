"""The objects lab's main result: the picture, and each method's ranked matches."""

from collections.abc import Sequence
from pathlib import PurePosixPath

import streamlit as st

from visrec.core.classifier import Match
from visrec.plots import style
from visrec.plots.objects import ranking
from visrec.ui import show
from visrec.ui.objects import work
from visrec.ui.text import plain


def result(bench: work.Bench, query: work.Query) -> None:
    train, test, item = bench.collection.train, bench.collection.test, query.item
    picture, *columns = show.row(3)
    with picture:
        unmodeled = "" if item.label in train.classes else ", which has no model"
        title = f"**Test picture:** {plain(item.label)}{unmodeled}" if item.is_test else "**Photo**"
        st.markdown(title)
        show.picture(item.image, PurePosixPath(item.name).name)
    for column, (name, method) in zip(columns, bench.methods.items(), strict=True):
        model, scores = bench.model(method), work.query_scores(train, method, query)
        color = style.CLASSIC if name == "Classic" else style.DEFAULT
        with column:
            st.markdown(f"**{name}:** {verdict(model.matches(scores)[0], query, model.classes)}")
            st.html(
                ranking(model.classes, scores[0], model.threshold, work.thumbnails(train), color)
            )
    if test:
        rights = [f"{name} **{found.right:,}**" for name, found in bench.evaluations(test).items()]
        st.markdown(
            f"Right on all {len(test):,} test pictures, in their own light: {', '.join(rights)}. "
            "For an object that has no model, the right answer is to reject it."
        )


def verdict(match: Match, query: work.Query, classes: Sequence[str]) -> str:
    """The answer in Markdown, marked right or wrong for a test picture."""
    (item,) = query.picture.items
    answer = plain(match.label) if match.accepted else "*reject*"
    if not item.is_test:
        return answer
    is_right = match.label == item.label if match.accepted else item.label not in classes
    return f"{answer} {':blue-badge[✓ right]' if is_right else ':red-badge[✗ wrong]'}"
