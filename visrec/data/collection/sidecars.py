"""A picture's own text file: its file name, object name, keywords, box and comments."""

import re
from collections.abc import Mapping
from typing import Literal

from visrec.data.arrays import Corners
from visrec.data.collection.choices import Choices
from visrec.data.collection.files import PATH_AND_REST
from visrec.data.collection.paths import Clue
from visrec.errors import InputError

BoxFormat = Literal["corners", "xywh", "ignore"]

BOX_FORMATS = {
    "corners": "left, top, right, bottom",
    "xywh": "x, y, width, height",
    "ignore": "no boxes",
}
CORNERS = ("left top right bottom", "xmin ymin xmax ymax", "x1 y1 x2 y2", "x0 y0 x1 y1")
SIZES = [
    f"{at} {size}" for at in ("x y", "left top", "xmin ymin") for size in ("w h", "width height")
]
EDGE = (
    r"(?<![^\W\d])(?:left|top|right|bottom|[xy]_?(?:min|max|[012]\b)?|width|height|w|h)(?![^\W\d])"
)
DATE = r"(?<![\d.-])\d{1,4}([-/.])\d\d?\1\d{1,4}(?![\d-])(?:[ t,]+\d\d?(?::\d\d)+)?"
NUMBER = r"-?\d{1,9}(?:\.\d*)?"
FIELD_NAME = re.compile(r"^(?:object(?: name)?|name|class|label|keywords)\s*[:=]\s*", re.I)
ONLY_SIZES = "Some boxes only fit as x, y, width, height. If all are so, switch the box format."
PADDING = " \t,;|\"'"


def apply_sidecar(lines: list[str], clue: Clue, stem: str, choices: Choices) -> bool:
    """Whether the lines are a sidecar. A missing line is told by what the next one looks like."""
    lines = [FIELD_NAME.sub("", line.strip(PADDING)) for line in lines]
    starts = [
        index
        for index, line in enumerate(lines[:-1])
        if PATH_AND_REST.fullmatch(line) or (index == 0 and line.casefold() == stem)
    ]
    if not starts:
        return False
    label, *rest = lines[starts[0] + 1 :]
    if len(_numbers(label)) == 4:
        raise InputError("It has no object name. Write one on the second line.")
    clue.label, clue.origin, clue.problem = label, "sidecar files", ""
    if rest and not _numbers(rest[0]):
        clue.keywords = tuple(re.findall(r"\w[\w-]*", rest.pop(0).lower()))
    if line := next((line for line in rest if len(_numbers(line)) == 4), ""):
        names = [name.replace("_", "") for name in re.findall(EDGE, line.lower())]
        numbers = _numbers(line)
        clue.box = named_box(dict(zip(names, numbers, strict=False)), choices, numbers)
    elif rest and _is_mostly_numbers(rest[0]) and box_format(choices) != "ignore":
        raise InputError(f'Its box, "{rest[0][:60]}", is not four numbers. Write: 10 20 110 220.')
    return True


def box_format(choices: Choices) -> str:
    return choices.decide("box_format", "What are a box's four numbers?", BOX_FORMATS, "corners")


def named_box(
    values: Mapping[str, float], choices: Choices, unnamed: list[float] | None = None
) -> Corners | None:
    """The box that names such as xmin or width give. Only `unnamed` numbers need a format."""
    names = next((n for n in (*CORNERS, *SIZES) if set(n.split()) <= values.keys()), "")
    if unnamed and len(values) == 4 and not names:
        raise InputError("Its box mixes names. Use left, top, right, bottom, or x, y, w, h.")
    numbers = [values[name] for name in names.split()] or unnamed
    if not numbers or box_format(choices) == "ignore":
        return None
    if max(numbers) <= 1 and any(number % 1 for number in numbers):
        raise InputError("Its box is in fractions. Write it in pixels.")
    left, top, right, bottom = numbers
    if names in SIZES or (not names and box_format(choices) == "xywh"):
        right, bottom = left + right, top + bottom
    elif not names and (0 < right <= left or 0 < bottom <= top):
        choices.warnings.append(ONLY_SIZES)
    return round(left), round(top), round(right), round(bottom)


def _numbers(line: str) -> list[float]:
    """The numbers on a line that holds nothing else, apart from names such as `left=`."""
    bare = re.sub(rf"{DATE}|{EDGE}|\b(?:bounding|b?box)\b|px\b", " ", line.lower())
    return [] if re.search(r"[^\W\d]", bare) else list(map(float, re.findall(NUMBER, bare)))


def _is_mostly_numbers(line: str) -> bool:
    """A box with a slip in it, and not a comment that holds a date."""
    words = re.findall(r"[\w:]+", re.sub(rf"{DATE}|\b(?:19|20)\d\d\b", " ", line.lower()))
    return bool(_numbers(line)) or sum(map(str.isdigit, words)) >= max(3, len(words) / 2)
