"""What makes a face-off fair."""

from collections.abc import Sequence

from visrec.data.collection.items import Collection, source_pictures


def unseen(held_back: Collection, train: Collection) -> Collection:
    """The held-back pictures that are not copies of a training picture."""
    sources = source_pictures([*train.items, *held_back.items])
    seen, theirs = set(sources[: len(train)]), sources[len(train) :]
    pairs = zip(held_back.items, theirs, strict=True)
    return Collection(tuple(item for item, source in pairs if source not in seen))


def places(scores: Sequence[int]) -> list[int]:
    """Equal scores share a place.

    >>> places([7, 9, 7, 2])
    [2, 1, 2, 4]
    """
    return [1 + sum(other > score for other in scores) for score in scores]
