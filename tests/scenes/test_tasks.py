import numpy as np
import pytest

from visrec import InputError
from visrec.data.collection.items import Collection, Item
from visrec.scenes.tasks import two_way


def collection_of(*described):
    image, mask = np.zeros((1, 1, 3), np.uint8), np.ones((1, 1), bool)
    return Collection(
        tuple(
            Item(label, label, image, mask, (1, 1), label, keywords=tuple(keywords.split()))
            for label, keywords in described
        )
    )


def test_keywords_come_before_class_names():
    collection = collection_of(("garden", "inside plant"), ("mug", "outside"), ("pen", "highlight"))
    assert two_way(collection, "Indoor or outdoor").labels == ["indoor", "outdoor"]


def test_folder_names_give_a_side():
    collection = collection_of(("Indoor", ""), ("inside_city", ""), ("woods_garden", ""))
    assert two_way(collection, "Indoor or outdoor").labels == ["indoor", "outdoor", "outdoor"]
    assert two_way(collection, "Natural or made").labels == ["made", "made", "natural"]


def test_a_picture_that_fits_both_sides_is_left_out():
    collection = collection_of(("a", "plant"), ("b", "manufactured"), ("c", "plant building"))
    assert two_way(collection, "Natural or made").names == ["a", "b"]


def test_a_task_with_one_side_is_refused():
    with pytest.raises(InputError, match="indoor and outdoor"):
        two_way(collection_of(("coast", ""), ("forest", "")), "Indoor or outdoor")
