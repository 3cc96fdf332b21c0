"""All that moves with the threshold: the verdict, the line on the histogram, and the errors."""

from typing import NamedTuple

import numpy as np

from visrec.data.collection.items import Collection
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.ranking import number
from visrec.ui.labs.faces.measured import ordinary_rates
from visrec.ui.labs.faces.plots import figures
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import plots, work
from visrec.ui.server.cache import cached

DIAL = "threshold"


class Thresholds(NamedTuple):
    """The threshold at each stop of its slider, or the one typed; and where the axis ends."""

    stops: tuple[float, ...]
    reach: float

    @property
    def dial(self) -> str:
        return DIAL if len(self.stops) > 1 else ""


def verdicts(line: Thresholds, distance: float, is_true: bool | None) -> Layer:
    """`is_true` is None where nobody knows whether the claim is."""
    frames = []
    for threshold in line.stops:
        is_accepted, mark = distance <= threshold, ""
        if is_accepted == is_true:
            mark = '<mark class="right">✓ right</mark>'
        elif is_true is not None:
            mark = f'<mark class="wrong">✗ a false {"accept" if is_accepted else "reject"}</mark>'
        frames.append(
            f'<p class="face-verdict"><big>{"Accepted" if is_accepted else "Rejected"}</big> {mark}'
            f"<br>The distance, <b>{number(distance)}</b>, is "
            f"{'within' if is_accepted else 'above'} the threshold, {number(threshold)}.</p>"
        )
    return layers.frames(line.dial, frames)


def marker(line: Thresholds) -> Layer:
    """A shade over the distances that are accepted."""
    widths = (min(threshold / line.reach, 1) for threshold in line.stops)
    tags = (f'<p class="face-line" style="width: {width:.1%}">accept</p>' for width in widths)
    return layers.frames(line.dial, tags)


@cached("Drawing")
def histogram(
    method: Recognizer, test: Collection, person: str | None, distance: float, reach: float
) -> Layer:
    """The claim among others of its kind: to be this `person` in ordinary photos, or the set's."""
    claims = work.ordinary_claims(method, person) if person else work.halves(method, test)[1]
    return layers.frames("", [plots.distance_histograms(claims, reach, distance)])


@cached("Counting the errors")
def errors(method: Recognizer, test: Collection, person: str | None, line: Thresholds) -> Layer:
    if person:
        accepts, rejects, _ = ordinary_rates(method, person, 1 - np.array(line.stops))
        counts = [("impostors who are let in", "true claims that are turned away")] * len(accepts)
    else:
        wrong = [work.halves(method, test)[1].errors(threshold) for threshold in line.stops]
        accepts, rejects = np.transpose([(e.false_accept_rate, e.false_reject_rate) for e in wrong])
        counts = [
            (
                f"{each.false_accepts:,} of {each.impostors:,} impostors are let in",
                f"{each.false_rejects:,} of {each.genuine:,} true claims are turned away",
            )
            for each in wrong
        ]
    frames = (
        figures({f"False accepts: {let_in}": f"{a:.2%}", f"False rejects: {kept_out}": f"{r:.0%}"})
        for a, r, (let_in, kept_out) in zip(accepts, rejects, counts, strict=True)
    )
    return layers.frames(line.dial, frames)
