"""Two-way scene tasks, from the words in a picture's keywords and class name."""

import re

from visrec.data.collection.items import Collection, Item, split
from visrec.errors import InputError

OUTDOOR_NATURE = "landscape woods garden forest coast beach mountain country opencountry field sea"
OUTDOOR_MADE = "building buildings tallbuilding city insidecity street highway"
ROOMS = "indoor indoors kitchen bedroom office room livingroom"

# For each side of a task: the words that say so, then the words that only suggest it.
TASKS = {
    "Indoor or outdoor": {
        "indoor": ("indoor indoors inside interior", ROOMS),
        "outdoor": ("outdoor outdoors outside exterior", f"{OUTDOOR_NATURE} {OUTDOOR_MADE}"),
    },
    "Natural or made": {
        "natural": ("natural nature", f"plant animal {OUTDOOR_NATURE}"),
        "made": ("made manmade manufactured artificial", f"{OUTDOOR_MADE} {ROOMS}"),
    },
}


def two_way(collection: Collection, task: str) -> Collection:
    """The pictures relabeled for one of `TASKS`, without those that fit neither side or both."""
    relabeled = collection.relabeled(lambda item: _side(item, TASKS[task]))
    if not relabeled.test:  # with one picture an object, the reader had none to hold out
        relabeled = relabeled.with_items(split(relabeled.items))
    if len(relabeled.train.classes) < 2:
        first, second = TASKS[task]
        raise InputError(
            f"This task needs {first} and {second} training pictures. Name the class folders so, "
            "or put these words among the sidecars' keywords."
        )
    return relabeled


def _side(item: Item, sides: dict[str, tuple[str, str]]) -> str | None:
    """Keywords come before the class name, and words that say before words that suggest."""
    for text in (" ".join(item.keywords), item.label.lower().replace("inside_city", "city")):
        words = set(re.findall(r"[^\W\d_]+", text))
        for strength in (0, 1):
            found = [side for side, lists in sides.items() if words & set(lists[strength].split())]
            if found:
                return found[0] if len(found) == 1 else None
    return None
