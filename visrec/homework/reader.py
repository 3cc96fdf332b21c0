"""An answer as a student pastes or saves it: numbers, labels, a .npy file or a mask's picture."""

import io
import re
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.images import looks_like_picture, read_mask
from visrec.data.tables import decode, parse_number
from visrec.errors import InputError
from visrec.svd.reader import read_matrix

MAX_CHARACTERS = 1_000_000
MAX_MASK_SIDE = 1024
WRAPPED = 55  # NumPy breaks one long row into lines of at least this many characters
SEPARATORS = r"[\s,;|]+"


def read_file(data: bytes, name: str) -> NDArray[Any] | str:
    """An array, or text for `read_text`."""
    if data.startswith(b"\x93NUMPY"):
        try:
            return np.load(io.BytesIO(data), allow_pickle=False)
        except Exception as error:  # a damaged header fails in many ways
            raise InputError(f"{name} is damaged, or is no plain array of numbers.") from error
    if looks_like_picture(data):
        return read_mask(data, name, MAX_MASK_SIDE)
    return decode(data, name)


def read_text(text: str, *, is_labels: bool = False) -> NDArray[Any]:
    """What Python or MATLAB prints, cells from a spreadsheet, or a CSV file.

    >>> read_text("(np.float64(0.5), np.float64(2.0))").tolist()
    [[0.5, 2.0]]
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is over {MAX_CHARACTERS:,} characters. Upload it as a .npy file.")
    if "..." in text or "…" in text:
        raise InputError('Some numbers were left out at "...". Save them all with np.save instead.')
    text = re.sub(r"np\.(?:float|u?int|str_)\d*\(([^()]{0,200})\)", r"\1", text.strip("\ufeff"))
    text = re.sub(r", {0,99}\n? {0,99}(?:dtype|shape)=(?:\([\d, ]{0,50}\)|[^,()]{0,50})", "", text)
    return _labels(text) if is_labels else _numbers(text)


def _labels(text: str) -> NDArray[Any]:
    quoted = [one or two for one, two in re.findall(r"""'([^'"\n]+)'|"([^'"\n]+)\"""", text)]
    inside = re.sub(r"^\s*array|[\[\]()]", "", text).strip()
    cells = re.split(r"[,;\t\r\n]", inside)
    is_spaced = len(cells) == 1 or "[" in text  # NumPy prints no commas
    cells = re.split(SEPARATORS, inside) if is_spaced else cells
    labels = quoted or list(filter(None, map(str.strip, cells)))
    if max(map(len, labels), default=0) > 100:
        raise InputError("A label is too long. Give one class name for each picture.")
    numbers = [parse_number(label) for label in labels]
    return np.array(labels if None in numbers else numbers)


def _numbers(text: str) -> NDArray[Any]:
    text = re.sub(r"\btrue\b", "1", re.sub(r"(?i)\bfalse\b", "0", text), flags=re.IGNORECASE)
    lines = [line for line in text.splitlines() if line.strip()]
    above = takewhile(_is_above_the_numbers, lines[:-1])
    del lines[: max((n for n, line in enumerate(above, 1) if _is_heading(line)), default=0)]
    if lines and re.fullmatch(r",0(,\d+)*", lines[0]):  # pandas numbers its rows and columns
        lines = [line.partition(",")[2] for line in lines[1:]]
    factor = re.fullmatch(r"\s*(1\.0e[+-]\d\d) \*\s*", lines[0]) if lines else None  # MATLAB's
    text = "\n".join(lines[bool(factor) :])
    if re.fullmatch(r"\s*\([^()\[]*\)\s*", text):  # a tuple
        text = text.replace("(", "[").replace(")", "]")
    if text.count("[") == 1 and ";" not in text and text.find("\n") >= WRAPPED:
        text = text.replace("\n", " ")
    return read_matrix(text, max_side=MAX_CHARACTERS) * (float(factor[1]) if factor else 1)


def _is_above_the_numbers(line: str) -> bool:
    """A heading, a title that may hold a date, or a row of empty cells."""
    return _is_heading(line) or bool(re.search(r"[^\W\d]{3}|^[\s,;|]*$", line))


def _is_heading(line: str) -> bool:
    """Such as "R,G,B" or "ans =": it has a word, and no number."""
    cells = re.split(SEPARATORS, line.strip())
    has_word = bool(re.search(r"[^\W\d]", line))
    return has_word and "[" not in line and all(parse_number(cell) is None for cell in cells)
