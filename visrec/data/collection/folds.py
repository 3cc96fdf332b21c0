"""Test a small collection by leaving one picture out, so that every picture can also train."""

from collections import defaultdict
from dataclasses import replace

from visrec.data.collection.items import Collection, Item, source_pictures

MAX_FOLDS = 8
MAX_PICTURES = 80


def with_folds(collection: Collection) -> Collection:
    """Put each picture of a small collection on both sides, unless its files gave the sides.

    The k-th picture of every class is in fold k, with its copies. A class's only picture is in no
    fold, and only trains. The pictures of a class that has no model are only tested.
    """
    if not collection.is_drawn or len(collection) > MAX_PICTURES:
        return collection
    modeled = collection.where(lambda item: item.label in collection.train.classes).items
    sources = source_pictures(modeled)
    folds: dict[str, dict[str, int]] = defaultdict(dict)
    for item, source in zip(modeled, sources, strict=True):
        folds[item.label].setdefault(source, len(folds[item.label]))
    if max(map(len, folds.values())) > MAX_FOLDS:
        return collection
    train = [
        replace(i, is_test=False, fold=folds[i.label][source] if len(folds[i.label]) > 1 else None)
        for i, source in zip(modeled, sources, strict=True)
    ]
    test = [replace(item, is_test=True) for item in train if item.fold is not None]
    unmodeled = [item for item in collection.items if item.label not in folds]
    return collection.with_items([*train, *test, *unmodeled])


def fair_training(train: Collection, item: Item) -> Collection:
    """What a model may learn from, if it is to be tested on this picture."""
    if item.is_test and item.fold is not None:
        return train.where(lambda other: other.fold != item.fold)
    return train
