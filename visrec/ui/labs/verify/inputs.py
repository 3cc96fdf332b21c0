"""The threshold, and the name that is claimed."""

from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.faces.verification import as_distances
from visrec.plots.ranking import number
from visrec.ui.kit import settings
from visrec.ui.labs.faces.work import Recognizer
from visrec.ui.labs.verify import work

FACTORS = (*(step / 50 for step in range(100)), 2.0, 2.25, 2.5, 3.0, 3.5, 4.0, 5.0, 7.0, 10.0, 30.0)


def pick_threshold(method: Recognizer, test: Collection) -> float:
    """A slider in multiples of the tuned threshold, so that it fits every method's scale."""
    try:
        tuned = work.halves(method, test)[0].fewest_errors_threshold
    except InputError:  # nothing to tune on: take the point where the recognizer says "unknown"
        tuned = float(as_distances(method.model(), method.model().threshold))
    hint = (
        f"In multiples of {number(tuned)}, which has the fewest errors on half of the test faces."
    )
    label = "Threshold (1 = fewest errors)"
    return tuned * settings.steps(label, FACTORS, 1.0, key="times", help=hint)


def pick_claim(train: Collection) -> str:
    """A visitor's own names stay out of the URL."""
    own = () if train.shared else train.classes
    return settings.menu("Claims to be", train.classes, key="claim", own=own, width=260)
