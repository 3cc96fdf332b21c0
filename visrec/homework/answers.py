"""A student's function or value as one array of numbers or labels."""

import copy
import inspect
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from visrec.homework.compare import Array
from visrec.homework.question import Given, Question

HUGE = 1e120
BLANK = "This step is still blank, or its function has no `return`."


class Unusable(Exception):
    """There are no numbers to compare."""


def call(function: Callable[..., Any], asked: Question, given: Given) -> Any:
    """It gets copies, which it may change."""
    try:
        return function(*(copy.deepcopy(given[name]) for name in asked.parameters))
    except NotImplementedError:
        return None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
        lines = [frame.line for frame in frames if frame.filename == file and frame.line]
        raise Unusable(
            f"Your function was called with ({', '.join(asked.parameters)}), and raised "
            f"{type(error).__name__}: {error}" + "".join(f", at `{line}`" for line in lines[-1:])
        ) from error


def as_array(answer: Any) -> Array:
    if answer is None or answer is Ellipsis:
        raise Unusable(BLANK)
    try:
        values = np.asarray(answer)
        if values.dtype == object and all(isinstance(each, str) for each in values.flat):
            values = values.astype(str)
        if values.dtype.kind == "U" and values.ndim:  # labels
            return values
        if values.dtype.kind == "c" and np.allclose(values.imag, 0):  # np.linalg.eig gives these
            values = values.real
        numbers = values.astype(float, casting="unsafe" if values.dtype == object else "same_kind")
    except (TypeError, ValueError, OverflowError) as error:
        raise Unusable(
            f"Expected one array of real numbers, but this {type(answer).__name__} is not one."
        ) from error
    if numbers.size == 0:
        raise Unusable("Your answer is empty.")
    if not (np.abs(numbers) < HUGE).all():
        raise Unusable("Your answer holds NaN or a huge number. Look for a division by zero.")
    return numbers
