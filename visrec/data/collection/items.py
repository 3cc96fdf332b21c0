"""A labeled set of pictures with a training and a test side."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scipy.cluster.hierarchy import DisjointSet

from visrec.data.arrays import Corners, Image, Mask
from visrec.data.collection.choices import Fork
from visrec.data.collection.copies import originals, recording_of
from visrec.data.collection.layout import Skipped
from visrec.data.display import pictures_html
from visrec.data.order import class_order


@dataclass(frozen=True, eq=False)
class Item:
    """One picture of a collection."""

    name: str  # its path inside the collection
    label: str
    image: Image  # (H, W, 3), cropped to the box and reduced
    mask: Mask  # (H, W), false where the picture is transparent
    size: tuple[int, int]  # width and height of the whole picture in its file
    fingerprint: str  # of the whole picture's pixels: duplicates share it
    box: Corners | None = None
    keywords: tuple[str, ...] = ()
    is_test: bool = False
    stamp: int = 0  # of the file, to tell whether it needs reading again
    shared: bool = False  # from a public set, so that results made from it are nobody's own
    thumbnail: Image | None = None  # of the whole picture, to find copies that were saved again
    fold: int | None = None  # where pictures are left out in turn: see folds.py


@dataclass(frozen=True, eq=False)
class Collection:
    """Pictures in the natural order of their names, with what was skipped and understood."""

    items: tuple[Item, ...]
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # the notes that the user must not miss
    forks: tuple[Fork, ...] = ()  # where the files could have been read another way
    is_drawn: bool = False  # the files gave no sides, so the test pictures were drawn

    def __len__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return (
            f"<Collection: {len(self.train)} training and {len(self.test)} test pictures, "
            f"{len(self.classes)} classes, {len(self.skipped)} files skipped"
            f"{''.join(f'. {warning[:-1]}' for warning in self.warnings)}>"
        )

    @property
    def images(self) -> list[Image]:
        return [item.image for item in self.items]

    @property
    def labels(self) -> list[str]:
        return [item.label for item in self.items]

    @property
    def names(self) -> list[str]:
        return [item.name for item in self.items]

    @property
    def masks(self) -> list[Mask]:
        return [item.mask for item in self.items]

    @property
    def keywords(self) -> list[tuple[str, ...]]:
        return [item.keywords for item in self.items]

    @property
    def classes(self) -> list[str]:
        return list(class_order(self.labels))

    @cached_property
    def train(self) -> "Collection":
        return Collection(tuple(item for item in self.items if not item.is_test))

    @cached_property
    def test(self) -> "Collection":
        return Collection(tuple(item for item in self.items if item.is_test))

    @cached_property
    def shared(self) -> bool:
        return bool(self.items) and all(item.shared for item in self.items)

    @cached_property
    def digest(self) -> str:
        """A cache key that changes with any picture, box, name, label or side."""
        pixels = [(item.fingerprint, item.box, item.image.shape) for item in self.items]
        sides = [(item.is_test, item.fold) for item in self.items]
        return _hash(
            [pixels, sides, self.names, self.labels, self.keywords, self.skipped, self.is_drawn]
        )

    def with_items(self, items: Iterable[Item]) -> "Collection":
        """The same notes and skipped files, with other pictures."""
        return replace(self, items=tuple(items))

    def where(self, keep: Callable[[Item], bool]) -> "Collection":
        """Only the pictures that `keep` accepts."""
        return self.with_items(filter(keep, self.items))

    def relabeled(self, label_of: Callable[[Item], str | None]) -> "Collection":
        """The same pictures on the same sides in other classes; None leaves a picture out."""
        return self.with_items(
            replace(item, label=label) for item in self.items if (label := label_of(item))
        )

    def _repr_html_(self) -> str:
        firsts = list({item.label: item.image for item in self.items}.values())[:16]
        return pictures_html(repr(self)[1:-1], *firsts) if firsts else "<p>No pictures</p>"


def split(items: Sequence[Item], seed: int = 0, test_share: float = 1 / 3) -> list[Item]:
    """Hold out a share of each class, drawn by the seed and the pixels, never by the names.

    Copies of a picture count once and stay together. Every class keeps a picture to train on,
    and has one to test if it has two.
    """
    by_class, labels_of = defaultdict(set), defaultdict(set)
    sources = source_pictures(items)
    for item, source in zip(items, sources, strict=True):
        by_class[item.label].add(source)
        labels_of[source].add(item.label)
    held_out = set()
    for pictures in by_class.values():
        count = min(max(round(len(pictures) * test_share), int(test_share > 0)), len(pictures) - 1)
        in_this_class_only = [picture for picture in pictures if len(labels_of[picture]) == 1]
        shuffled = sorted(in_this_class_only, key=lambda picture: _hash([seed, picture]))
        held_out.update(shuffled[:count])
    return [replace(i, is_test=s in held_out) for i, s in zip(items, sources, strict=True)]


def source_pictures(items: Sequence[Item]) -> list[str]:
    """A fingerprint for each item. Resaved and resized copies share one, as a recording does."""
    original = originals({i.fingerprint: i.thumbnail for i in items if i.thumbnail is not None})
    sources = [original.get(item.fingerprint, item.fingerprint) for item in items]
    groups = DisjointSet(sources)
    first_frames: dict[str, str] = {}
    for item, source in zip(items, sources, strict=True):
        if recording := recording_of(item.name):
            groups.merge(source, first_frames.setdefault(recording, source))
    least = {
        source: first for group in groups.subsets() for first in [min(group)] for source in group
    }
    return [least[source] for source in sources]


def _hash(values: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(values)).encode()).hexdigest()
