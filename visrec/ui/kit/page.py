"""The shape that every lab has: heading, result beside controls, tabs, steps and prompts."""

import inspect
import textwrap
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.errors import InputError
from visrec.ui.kit import address, dialogs, presenter, settings, together, visitor
from visrec.ui.kit.components import FRONTEND, mount
from visrec.ui.kit.messages import reporting as reporting  # so that a lab needs only `page`
from visrec.ui.kit.messages import show_error, show_other_refusals
from visrec.ui.server import downloads, frames, internals, waiting, workspace
from visrec.ui.site import BY_PATH, HOME, LABS

_SHEETS = [FRONTEND / f"{name}.css" for name in ("app", "layers", "face-labs")]
_SHEETS += sorted(FRONTEND.glob("styles/*.css"))
_STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in _SHEETS)}</style>"
STEPS_FOLLOW = "Results come first. The steps will follow here."


def run(path: str, page: Callable[[], object]) -> None:
    """Run a page. Bad input ends it with a message where its result would be."""
    asked = time.monotonic()
    internals.note_session()
    query = address.arrive(path, st.query_params.to_dict()).query
    entry = BY_PATH.get(path, HOME)
    st.session_state.update({"message area": None, "refusals shown": []})
    st.html(_STYLE)
    with (floating := st.container(key="floating")):
        st.session_state["progress bar"] = st.empty()
        visitor.meet()
        workspace.current().arrived = address.current().arrived
        mount("phone", key="phone")
        together.start()
        presenter.begin(entry, entry in LABS and query.get("present") == "1", _stop_presenting)
    with waiting.page_run(asked) as this_run:
        _draw(page)
    address.publish()
    with floating:
        together.finish()
    downloads.withdraw_the_rest()
    frames.withdraw_if_unused()
    presenter.end(entry)
    with floating:
        waiting.follow(this_run)


def _draw(page: Callable[[], object]) -> None:
    notices = st.container(key="notices")
    with notices:
        visitor.say_if_gone()
    try:
        page()
        address.current().has_changed = False
    except InputError as error:
        show_error(error, st.session_state["message area"])
    except waiting.PutOff:
        st.info(STEPS_FOLLOW, icon=":material/hourglass_top:")
    with notices:
        show_other_refusals()


def _start_presenting() -> None:
    address.current().query["present"] = "1"


def _stop_presenting() -> None:
    address.forget("present")
    address.forget("step")


def heading(path: str) -> None:
    entry = BY_PATH[path]
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(entry.title, anchor=False, width="content")
        st.markdown(entry.question, width="stretch")
        with st.container(horizontal=True, width="content"):
            together.buttons()
            _work_button()
            if entry in LABS:
                icon = ":material/restart_alt:"
                st.button("Reset settings", icon=icon, type="tertiary", on_click=address.reset)
                icon = ":material/co_present:"
                st.button("Present", "present", icon=icon, on_click=_start_presenting)


def _work_button() -> None:
    if (count := len(workspace.current().holdings())) or dialogs.is_open("work"):
        label, icon = f"Your work ({count})", ":material/inventory_2:"
        dialogs.button(
            label, "Your work", visitor.list_work, key="work", icon=icon, type="tertiary"
        )


def lab(path: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Start a lab's page. Returns the places for its result and its controls."""
    heading(path)
    result, side = st.container(key="lab").columns([3, 1], gap="medium")
    result = st.session_state["message area"] = result.container(key="result")
    controls = side.container(border=True, key="controls", gap="xsmall")
    if presenter.current().is_on:
        presenter.current().desk = controls.container(key="desk", gap="xsmall")
    return result, controls


def tabs(*names: str) -> str:
    """Draw a row of tabs and return the open one's name. Draw only that one's content next."""
    if presenter.current().is_on:
        return "Steps"

    def draw(chosen: str) -> str | None:
        st.session_state.setdefault("tab", chosen)  # a new `default` would make it a new row
        row = st.tabs(names, key="tab", on_change="rerun")
        return next((name for name, tab in zip(names, row, strict=True) if tab.open), None)

    here = address.current()
    is_at_the_top, before = here.has_changed or dialogs.is_any_open(), here.drawn.get("tab")
    if (tab := settings.one_of("tab", names, None, draw)) == "Steps":
        waiting.before_the_steps(may_put_off=is_at_the_top and before == tab)
    return tab


def step(
    title: str,
    text: str = "",
    formula: str = "",
    source: Any = None,
    *,
    controls: Sequence[str] = (),
) -> DeltaGenerator:
    """Explain a step, with its formula and, on request, its code. Returns its result's place.

    `controls` are the keys of the settings that matter to it. Their sliders are repeated here.
    """
    name, is_presenting = presenter.add_screen(title, controls), presenter.current().is_on
    frame = st.container(border=True, key=f"screen-{name}")
    left, right = frame.columns([1, 2], gap="medium")
    explanation = left.container(key=f"told-{name}")
    explanation.subheader(title, anchor=False)
    explanation.markdown(text)
    if formula:
        explanation.latex(formula, width="content")
    with explanation:
        for key in () if is_presenting else controls:
            settings.again(key, title)
    if source is not None and explanation.toggle("Show the code", key=f"code of {title}"):
        parts = source if isinstance(source, tuple | list) else [source]
        code = "\n".join(textwrap.dedent(inspect.getsource(part)) for part in parts)
        frame.container(key=f"source-of-{name}").code(code, "python", wrap_lines=is_presenting)
    return right.container(key=f"shown-{name}")


def try_this(answers: Mapping[str, str]) -> None:
    """Things to try, each with its answer behind a click."""
    st.subheader("Try this", anchor=False, icon=":material/lightbulb:")
    grid = st.grid(len(answers), min_column_width=240, border=True)
    for prompt, answer in answers.items():
        with grid.container(gap="xsmall"):
            st.markdown(prompt)
            st.expander("Answer", type="compact").markdown(answer)
