"""Gates for a method's settings, with one wording for all of them."""

import math
from collections.abc import Collection
from numbers import Integral, Real

from visrec.errors import InputError


def as_whole(value: object, what: str, least: int, most: int | None = None) -> int:
    """Check that `value` is a whole number in a range; `what` starts the message."""
    if isinstance(value, Integral) and least <= int(value) and (most is None or int(value) <= most):
        return int(value)
    allowed = f"of {least} or more" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{what} must be a whole number {allowed}, not {value!r:.40}.")


def as_number(value: object, what: str) -> float:
    """Check that `value` is a number; `what` starts the message."""
    if not isinstance(value, Real) or math.isnan(value):
        raise InputError(f"{what} must be a number, not {value!r:.40}.")
    return float(value)


def check_choice(value: object, what: str, choices: Collection[str]) -> None:
    """Refuse a name that is not among the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {what} {value!r:.40}. Use one of: {', '.join(choices)}.")
