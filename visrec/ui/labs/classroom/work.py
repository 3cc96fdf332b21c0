"""Score the face-off: once for everyone, on pictures that stay on the server."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from visrec.classroom.posts import Contestant, SharedPicture, as_collection_of
from visrec.classroom.scoring import places, unseen
from visrec.core.evaluation import Evaluation
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.objects.experiments import with_strictness
from visrec.ui.kit.classifying import Learner
from visrec.ui.labs.objects.work import ClassicObjects, PretrainedObjects, RefinedObjects
from visrec.ui.server import lending
from visrec.ui.server.cache import cached, report_progress

NO_PICTURES = Collection(())


@dataclass(frozen=True)
class EntrySettings:
    method: Learner  # with NO_PICTURES to train on
    strictness: float = 0


class Standing(NamedTuple):
    """One row of the leaderboard. The lab's own rungs have no place: they are there to beat."""

    key: str
    name: str
    description: str
    evaluation: Evaluation
    place: int | None = None


def contestant(classic: ClassicObjects, strictness: float) -> tuple[EntrySettings, str]:
    """The Objects lab's settings without the visitor's pictures, and the same in words."""
    words = [str(classic.histograms), classic.object_model]
    words += [classic.measure] * (classic.object_model != "gaussian")
    words += [f"strictness {strictness:g}"] * bool(strictness)
    return EntrySettings(replace(classic, train=NO_PICTURES), strictness), ", ".join(words)


def sides() -> tuple[Collection, Collection]:
    """Every accepted picture trains. Those held back test, unless they are copies of those."""
    lending.borrow()
    train = as_collection_of(lending.room.accepted(SharedPicture))
    return train, unseen(as_collection_of(lending.room.for_scoring()), train)


def leaderboard(entries: list[Contestant], train: Collection, test: Collection) -> list[Standing]:
    """The best first. Settings that cannot be fitted to these pictures are left out."""
    found = _evaluations(tuple(entry.settings for entry in entries), train, test)
    scored = [(entry, each) for entry, each in zip(entries, found, strict=True) if each]
    ranks = places([evaluation.right for _, evaluation in scored])
    rows = [
        Standing(str(entry.number), entry.name, entry.description, evaluation, place)
        for (entry, evaluation), place in zip(scored, ranks, strict=True)
    ]
    methods: dict[str, Learner] = {"Refined": RefinedObjects(NO_PICTURES)}
    if PretrainedObjects(train).has_seen(test):
        methods["Pretrained"] = PretrainedObjects(NO_PICTURES)
    for name, method in methods.items():
        if evaluation := _evaluation(EntrySettings(method), train, test):
            rows.append(Standing(name, name, method.algorithm, evaluation))
    return sorted(rows, key=lambda row: -row.evaluation.right)


@cached("Scoring the entries")
def _evaluations(
    entries: tuple[EntrySettings, ...], train: Collection, test: Collection
) -> list[Evaluation | None]:
    found = []
    for done, entry in enumerate(entries, 1):
        found.append(_evaluation(entry, train, test))
        report_progress(done / len(entries))
    return found


@cached("Scoring the entries")
def _evaluation(entry: EntrySettings, train: Collection, test: Collection) -> Evaluation | None:
    method = replace(entry.method, train=train)  # type: ignore[type-var]
    try:
        model = with_strictness(method.model(), method.scores(test), entry.strictness)
    except InputError:
        return None
    return method.evaluation(test, threshold=model.threshold)
