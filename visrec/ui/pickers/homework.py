"""A student's own numbers for a step, pasted or uploaded. No visitor's code is ever run."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from visrec import homework
from visrec.data import exports
from visrec.homework.checker import assignment, data_sets_of, question
from visrec.homework.reader import MAX_CHARACTERS, read_file
from visrec.ui.kit import presenter, show
from visrec.ui.kit.messages import reporting
from visrec.ui.kit.text import plain
from visrec.ui.pickers.files import pick_file
from visrec.ui.server.cache import cached, with_room
from visrec.ui.server.uploads import File

MAX_MEGABYTES = 20


def check_homework(name: str, **given: Any) -> None:
    """A panel for a lab's Steps. `given` takes the place of the assignment's own data."""
    if presenter.current().is_on:
        return
    panel = st.expander(
        "Check your homework", icon=":material/task_alt:", key="homework", on_change="rerun"
    )
    if not panel.open:
        return
    left, right = panel.columns([1, 2], gap="medium")
    with left:
        names = [each.name for each in assignment(name).questions]
        step = st.selectbox("Which step?", names, key=f"homework-step-{name}")
        st.markdown(f"This step asks for {plain(question(step).asks)}")
        if given:
            st.caption(f"It is checked on this page's {', '.join(given)}.")
        else:
            st.caption(_data_in_words(step))
            show.download("This step's data (zip)", partial(_data_files, step), f"{step}-data.zip")
    with right, reporting():
        hint = "What Python or MATLAB prints, or cells from a spreadsheet. Ctrl+Enter checks it."
        text = st.text_area("Paste your numbers", placeholder=hint, key=f"homework-for-{step}")
        label = "Or upload them: CSV, .npy, or a mask as PNG"
        file = pick_file(label, f"answer to {step}", max_megabytes=MAX_MEGABYTES)
        pasted = File("the text", text[: MAX_CHARACTERS + 1].encode(errors="replace"))
        for answer in [pasted] * bool(text.strip()) + ([file] if file else []):
            verdict = _verdict(step, answer, **given)
            words = f"{answer.name}: {verdict}" if answer is file else str(verdict)
            (st.success if verdict else st.warning)(plain(words))


@cached("Checking your answer")
def _verdict(step: str, answer: File, **given: Any) -> homework.Verdict:
    return with_room(homework.check, step, read_file(answer.data, answer.name), **given)


def _data_in_words(step: str) -> str:
    bundled, *course = data_sets_of(asked := question(step))
    counts = [name for name in asked.parameters if isinstance(bundled.given[name], int)]
    return (
        f"Start from the data below{''.join(f', or from {each.title}' for each in course)}."
        + "".join(f" Use {name} = {bundled.given[name]}." for name in counts)
    )


def _data_files(step: str) -> Iterator[tuple[str, bytes]]:
    """What the step starts from: pictures as PNG, and all else as CSV."""
    given = data_sets_of(question(step))[0].given
    for name in question(step).parameters:
        values = np.asarray(given[name])
        if name == "images":
            yield from ((f"images/{n:03}.png", exports.png(x)) for n, x in enumerate(values, 1))
        elif values.ndim == 3 or values.dtype == bool:
            yield f"{name}.png", exports.png(values)
        else:
            yield f"{name}.csv", exports.csv_table(np.atleast_2d(values).tolist(), bom=False)
