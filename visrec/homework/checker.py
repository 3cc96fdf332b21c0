"""Judge an answer, and say what is wrong with it without giving the right one away."""

import copy
import difflib
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from itertools import combinations
from types import SimpleNamespace
from typing import Any

import numpy as np

from visrec.data.arguments import check_choice
from visrec.data.tables import quoted
from visrec.errors import InputError
from visrec.homework.answers import Unusable, as_array, call
from visrec.homework.compare import Array, differs, is_same, laid_out_like
from visrec.homework.headings import Pasted, without_numbering
from visrec.homework.question import Assignment, DataSet, Given, Mistake, Question

ASSIGNMENTS = ("skin", "objects", "scenes", "sky", "faces", "svd")


@dataclass(frozen=True)
class Verdict:
    """True if the answer is right. As text, it says what is wrong."""

    name: str
    is_right: bool
    message: str

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return f"{self.name} is {'right' if self else 'not right yet'}. {self.message}"

    def _repr_html_(self) -> str:
        color, mark = ("#009e73", "✓") if self else ("#d55e00", "✗")
        style = f"border-left: .3em solid {color}; padding: .4em .7em"
        return f'<p style="{style}">{mark} {escape(repr(self))}</p>'


def check(name: str, answer: Any, **given: Any) -> Verdict:
    """Compare one step of your homework with the classic method.

    Args:
        name: the step, such as "skin.mean". `visrec.homework.questions()` lists them all.
        answer: your function for the step, or your numbers for the bundled or the downloaded
            data. They may be pasted text.
        given: your own data, to use instead, by the names of the step's arguments.

    Returns: A Verdict, which is true if the answer is right, and as text says what is wrong.

    >>> bool(check("skin.mean", [203.99, 146.60, 113.87]))
    True
    >>> "BGR" in str(check("skin.mean", lambda colors: colors.mean(axis=0)[::-1]))
    True
    """
    asked = question(name)
    data_sets = data_sets_of(asked, **given)
    try:
        if callable(answer):
            del data_sets[1:]
            answer = call(answer, asked, data_sets[0].given)
        answer, note = _read(answer, asked, data_sets) if isinstance(answer, str) else (answer, "")
        numbers = as_array(answer)
    except Unusable as reason:
        return Verdict(name, False, str(reason))

    for title, values, _ in data_sets:
        if _agrees(numbers, _solved(asked.solve, asked, values), asked, values):
            return Verdict(name, True, f"It agrees with the classic method on {title}.")
    known = filter(None, (_diagnose(numbers, asked, each.given) for each in data_sets))
    advice = next(known, "") or _difference(numbers, asked, data_sets)
    return Verdict(name, False, f"{advice} {note}".strip())


def assignment(name: str) -> Assignment:
    """Loaded only now, so that importing visrec stays quick."""
    check_choice(name, "assignment", ASSIGNMENTS)
    return importlib.import_module(f"visrec.homework.assignments.{name}").ASSIGNMENT


def questions() -> dict[str, Question]:
    """Every step that can be checked, by name. Each has `.asks` and `.parameters`."""
    return {each.name: each for name in ASSIGNMENTS for each in assignment(name).questions}


def question(name: str) -> Question:
    lab = str(name).partition(".")[0]
    known = assignment(lab).questions if lab in ASSIGNMENTS else questions().values()
    by_name = {each.name: each for each in known}
    if not isinstance(name, str) or name not in by_name:
        near = [] if lab in ASSIGNMENTS else difflib.get_close_matches(str(name), by_name, 6, 0.4)
        raise InputError(f"There is no step called {name!r}. Try {', '.join(near or by_name)}.")
    return by_name[name]


def data(name: str) -> SimpleNamespace:
    """An assignment's data: the course's own if it has been downloaded, or else the bundled."""
    title, given, _ = assignment(name).best_data()
    return SimpleNamespace(title=title, **copy.deepcopy(dict(given)))


def data_sets_of(asked: Question, **own: Any) -> list[DataSet]:
    """The data that an answer to this step may be for."""
    if extra := set(own) - set(asked.parameters):
        raise InputError(
            f"{asked.name} starts from {', '.join(asked.parameters)}, not {', '.join(extra)}."
        )
    sets = assignment(asked.name.partition(".")[0]).data_sets()
    if own:
        arrays = {name: np.asarray(each) if _is_table(each) else each for name, each in own.items()}
        return [DataSet("the data that you gave", {**sets[-1].given, **arrays})]
    return [each for each in sets if set(asked.parameters) <= set(each.given)]


def _is_table(value: object) -> bool:
    """A list of numbers or of rows of them, but not one of pictures, whose sizes may differ."""
    try:
        return np.ndim(value) > 0  # type: ignore[arg-type]
    except ValueError:
        return False


def _read(text: str, asked: Question, data_sets: list[DataSet]) -> Pasted:
    from visrec.homework.reader import read_text  # which loads the SVD lab, for its matrices

    classes = [str(name) for each in data_sets for name in each.given.get("classes", ())]
    try:
        pasted = read_text(text, is_labels=asked.name.endswith(".labels"), classes=classes)
    except InputError as error:
        raise Unusable(str(error)) from error
    rests = list(without_numbering(as_array(pasted.values))) if pasted.values.ndim == 2 else []
    if not rests or _comparisons(pasted.values, asked, data_sets):
        return pasted
    rest = next((each for each in rests if _comparisons(each, asked, data_sets)), rests[-1])
    return Pasted(rest, f"The numbering of its rows or columns was left out. {pasted.note}")


def _solved(solve: Callable[..., Any], asked: Question, given: Given) -> Array:
    with np.errstate(all="ignore"):
        try:
            ours = np.asarray(solve(*(given[name] for name in asked.parameters)))
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            raise InputError(f"{asked.name} cannot be worked out on this data: {error}") from error
    return ours if ours.dtype.kind == "U" else ours.astype(float)


def _agrees(answer: Array, ours: Array, asked: Question, given: Given, slack: float = 0) -> bool:
    if answer.dtype.kind == "U" and ours.dtype.kind != "U":
        return False
    with np.errstate(all="ignore"):
        restated = asked.restate(answer, ours, given)
        is_usable = restated.dtype.kind == "U" or np.isfinite(restated).all()
        return bool(is_usable) and is_same(answer, restated, max(slack, asked.slack))


def _diagnose(answer: Array, asked: Question, given: Given) -> str:
    """The fewest known mistakes that lead to this answer, or "" if none do."""
    ways = []
    for way in Mistake("", asked.solve), *asked.mistakes:
        try:
            ways.append((way, _solved(way.solve, asked, given)))
        except InputError:  # on a student's own data, this mistake cannot be made
            continue
    for count in range(len(asked.slips) + 1):
        for way, result in ways:
            for slips in combinations(asked.slips, count):
                undone = answer
                for slip in slips:
                    undone = slip.undo(undone)
                if _agrees(undone, result, asked, given, way.slack):
                    return " ".join([way.advice, *(slip.advice for slip in slips)]).strip()
    return ""


def _comparisons(
    answer: Array, asked: Question, data_sets: list[DataSet]
) -> list[tuple[Array, str]]:
    """For each data set that the answer's shape fits: where it is wrong, and the set's title."""
    found = []
    for title, given, _ in data_sets:
        ours = asked.restate(answer, _solved(asked.solve, asked, given), given)
        if (theirs := laid_out_like(answer, ours)).shape == ours.shape:
            found.append((differs(theirs, ours, asked.slack).reshape(answer.shape), title))
    return found


def _difference(answer: Array, asked: Question, data_sets: list[DataSet]) -> str:
    """Where an answer is wrong, on the data that it fits best."""
    wanted = f"This step asks for {asked.asks}"
    if answer.dtype.kind == "U" != _solved(asked.solve, asked, data_sets[0].given).dtype.kind:
        return f"Your answer is text. {wanted}"
    if not (found := _comparisons(answer, asked, data_sets)):
        return f"Your answer has the shape {answer.shape}, which does not fit. {wanted}"
    if answer.dtype.kind == "U":
        known = {str(label) for each in data_sets for label in each.given["labels"]}
        if strange := sorted(set(answer.flat) - known):
            return f"No training picture has the label {quoted(strange[:1])}. {wanted}"
    wrong, title = min(reversed(found), key=lambda each: each[0].sum())
    first = "" if wrong.all() else f", first at {np.argwhere(wrong)[0].tolist()}"
    return (
        f"On {title}, it differs from the classic method in {wrong.sum():,} of {wrong.size:,} "
        f"places{first}, and not by a mistake that is known here. {wanted}"
    )
