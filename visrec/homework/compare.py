"""When two arrays are the same answer: apart from layout, rounding and what is arbitrary."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Restate = Callable[[Array, Array, Mapping[str, Any]], Array]
"""From a student's answer, ours and the data: the equally right answer most like theirs."""

COARSEST = 0.01  # rounding may hide this share of the largest number, and no more
MAX_DIGITS = 8
STRAY_PIXELS = 0.0005  # the share of the marked pixels that rounding may tip the other way


def is_same(answer: Array, ours: Array, slack: float) -> bool:
    answer = laid_out_like(answer, ours)
    return answer.shape == ours.shape and not differs(answer, ours, slack).any()


def differs(answer: Array, ours: Array, slack: float) -> Array:
    """Where two arrays of one shape disagree."""
    if ours.dtype.kind == "U" or answer.dtype.kind == "U":
        return _as_labels(answer) != _as_labels(ours)
    largest = np.abs(ours).max(initial=0)
    return np.abs(answer - ours) > slack * largest + rounding(answer, ours)


def laid_out_like(answer: Array, ours: Array) -> Array:
    """The answer in our shape, if one is the other with axes joined: (24,) and (3, 8), say."""
    theirs, mine = (set(np.cumprod([1, *each.shape]).tolist()) for each in (answer, ours))
    is_joined = answer.size == ours.size and (theirs <= mine or mine <= theirs)
    return answer.reshape(ours.shape) if is_joined else answer


def rounding(answer: Array, ours: Array) -> Array:
    """How far each number may be off because all were rounded, to decimals or to digits."""
    allowed, coarsest = np.zeros(ours.shape), COARSEST * np.abs(ours).max(initial=0)
    if np.array_equal(ours, ours.round()):  # counts and positions are exact
        return allowed
    first_digit = 10 ** np.floor(np.log10(np.where(answer == 0, 1e-100, np.abs(answer))))
    for unit in np.full(ours.shape, first_digit.max()), first_digit:
        for _ in range(MAX_DIGITS + 1):
            multiples = answer / unit
            if unit.max() / 2 <= coarsest and np.allclose(multiples, multiples.round(), 1e-13, 0):
                allowed = np.maximum(allowed, unit / 2)
                break
            unit = unit / 10
    return allowed


def as_it_is(answer: Array, ours: Array, given: object) -> Array:
    return ours


def with_their_signs(answer: Array, ours: Array, given: object = None) -> Array:
    """Each row is an eigenvector, which may point either way."""
    answer = laid_out_like(answer, ours)
    if answer.shape != ours.shape:
        return ours
    return ours * np.where((answer * ours).sum(axis=-1, keepdims=True) < 0, -1, 1)


def with_their_column_signs(answer: Array, ours: Array, given: object = None) -> Array:
    """Each column was measured along an eigenvector."""
    return with_their_signs(laid_out_like(answer, ours).T, ours.T).T


def but_for_stray_pixels(answer: Array, ours: Array, given: object = None) -> Array:
    """A pixel right on a border may fall on either side."""
    answer = laid_out_like(answer, ours)
    allowed = STRAY_PIXELS * np.count_nonzero(ours)
    is_close = answer.shape == ours.shape and np.count_nonzero(answer != ours) <= allowed
    return answer if is_close else ours


def as_their_mask(answer: Array, ours: Array, given: object = None) -> Array:
    """True may be 1 or 255."""
    return but_for_stray_pixels(answer, ours * (255 if answer.max() == 255 else 1))


def as_counts_or_shares(answer: Array, ours: Array, given: object = None) -> Array:
    """Each row is a histogram. It may count pixels, or add up to 1, or all may together."""
    forms = ours, ours / ours.sum(axis=-1, keepdims=True), ours / ours.sum()
    return min(forms, key=lambda form: abs(form.sum() - answer.sum()))


def _as_labels(values: Array) -> Array:
    return values if values.dtype.kind == "U" else np.char.mod("%g", values)
