"""Dishes as binary ingredient vectors, and the check that each record is a dish."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from visrec.data.tables import quoted, split_items
from visrec.errors import InputError

MAX_DISHES = 200_000

Record = tuple[str, object]  # where it is, such as "train.json, dish 7", and what stands there


@dataclass(frozen=True, eq=False)
class Dishes:
    """N dishes over a vocabulary of V ingredients."""

    ids: NDArray[np.object_]  # (N,) strings
    cuisines: tuple[str, ...]  # sorted; empty when the dishes have no labels
    targets: NDArray[np.intp]  # (N,), each dish's position in `cuisines`
    ingredients: tuple[str, ...]  # (V,), sorted
    vectors: csr_array  # (N, V), 1 where the dish has the ingredient
    spellings: int  # distinct ingredients as written, before case and spaces were folded
    reading: str = ""  # how a table's columns and rows were understood, in words

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return (
            f"<Dishes: {len(self):,} of {len(self.cuisines)} cuisines, "
            f"{len(self.ingredients):,} ingredients>"
        )

    @cached_property
    def labels(self) -> list[str]:
        """Each dish's cuisine."""
        return [self.cuisines[target] for target in self.targets] if self.cuisines else []

    def ingredients_of(self, dish: int) -> list[str]:
        """One dish's ingredients, in alphabetical order."""
        start, end = self.vectors.indptr[dish : dish + 2]
        return [self.ingredients[column] for column in self.vectors.indices[start:end]]

    def take(self, rows: NDArray[Any]) -> "Dishes":
        """Some of the dishes, with the cuisines and vocabulary of all."""
        return replace(
            self, ids=self.ids[rows], targets=self.targets[rows], vectors=self.vectors[rows]
        )


def fold(text: str) -> str:
    """One spelling for texts that differ only in letter case, spaces or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\0", " ").split())


def binary_vectors(rows: Iterable[Iterable[str]], vocabulary: Iterable[str]) -> csr_array:
    """A sparse 0/1 matrix with a column for each word of the vocabulary. Others are ignored."""
    column_of = {word: column for column, word in enumerate(vocabulary)}
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += sorted({column_of[word] for word in row if word in column_of})
        ends.append(len(columns))
    parts = np.ones(len(columns)), np.array(columns, np.int32), np.array(ends, np.int32)
    return csr_array(parts, shape=(len(ends) - 1, len(column_of)))


def collect(records: Iterable[Record], name: str, as_written: bool = False) -> Dishes:
    """Check each {id, cuisine, ingredients} record, and turn them all into vectors."""
    places, ids, labels, lists = [], [], [], []
    for number, (place, record) in enumerate(records, start=1):
        if number > MAX_DISHES:
            raise InputError(f"{name} has over {MAX_DISHES:,} dishes, the limit. Use fewer.")
        dish_id, label, ingredients = _fields(record, place)
        places.append(place)
        ids.append(dish_id or str(number))
        labels.append(label)
        lists.append(ingredients)
    if not ids:
        raise InputError(f"{name} has no dishes. Check that it is the right file.")
    if any(labels) and not all(labels):
        raise InputError(
            f"{places[labels.index('')]}: this dish has no cuisine, but others do. "
            "Give it one, or remove it."
        )
    spelling = {raw: raw if as_written else fold(raw) for raw in set().union(*lists)}
    vocabulary = tuple(sorted(set(spelling.values())))
    vectors = binary_vectors((map(spelling.__getitem__, each) for each in lists), vocabulary)
    return Dishes(np.array(ids, object), *_cuisines(labels), vocabulary, vectors, len(spelling))


def _fields(record: object, place: str) -> tuple[str, str, list[str]]:
    """The id, cuisine and ingredients of one record. The first two may be empty."""
    if not isinstance(record, Mapping):
        raise InputError(f'{place}: expected {{"cuisine": ..., "ingredients": [...]}} here.')
    fields = {str(key).strip().casefold(): value for key, value in record.items()}
    dish_id = "" if fields.get("id") is None else str(fields["id"]).strip()
    if dish_id.endswith(".0") and dish_id[:-2].isdigit():  # as spreadsheets may write 12
        dish_id = dish_id[:-2]
    if dish_id:
        place = f"{place} (id {dish_id[:40]})"

    label = "" if fields.get("cuisine") is None else fields["cuisine"]
    if not isinstance(label, str):
        raise InputError(f"{place}: the cuisine must be text, not {label!r:.40}.")
    ingredients = fields.get("ingredients") or []
    if isinstance(ingredients, str):
        ingredients = split_items(ingredients)
    if not isinstance(ingredients, list | tuple):
        raise InputError(f"{place}: the ingredients must be a list, not {ingredients!r:.40}.")
    try:
        named = list(filter(str.strip, ingredients))
    except TypeError:
        wrong = next(item for item in ingredients if not isinstance(item, str))
        raise InputError(f"{place}: an ingredient must be text, not {wrong!r:.40}.") from None
    if not named:
        only = "" if "ingredients" in fields else f", only {quoted(fields)}"
        raise InputError(f'{place}: this dish has no "ingredients"{only}. Add some, or remove it.')
    return dish_id, label.strip(), named


def _cuisines(labels: list[str]) -> tuple[tuple[str, ...], NDArray[np.intp]]:
    """The cuisines, each in its most common spelling, and each dish's position among them."""
    key_of = {label: fold(label).rstrip(".") for label, _ in Counter(labels).most_common()}
    spelling = {key: label for label, key in reversed(key_of.items())}
    position = {key: index for index, key in enumerate(sorted(spelling))}
    cuisines = tuple(unicodedata.normalize("NFC", spelling[key]) for key in position)
    targets = np.array([position[key_of[label]] for label in labels])
    return cuisines if any(labels) else (), targets
