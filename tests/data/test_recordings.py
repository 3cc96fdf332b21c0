"""The frames of one recording never test one another."""

import numpy as np
import pytest

from visrec import read_collection
from visrec.data import exports
from visrec.data.collection.folds import fair_training, with_folds


def recorded(recordings):
    """Frames of noise, so that only their names can tie them together."""
    random = np.random.default_rng(0)
    return read_collection(
        {
            f"{label}/recording-{label[0] * 7}{take}-{frame}.jpg": exports.jpeg(
                random.integers(0, 256, (16, 16, 3), np.uint8)
            )
            for label in ("apple", "bean")
            for take in range(recordings)
            for frame in range(5)
        }
    )


def takes(collection):
    return {name.split("-")[1] for name in collection.names}


@pytest.mark.parametrize(("recordings", "tested"), [(1, 0), (2, 10), (3, 10)])
def test_a_recording_is_on_one_side(recordings, tested):
    collection = recorded(recordings)
    assert len(collection.test) == tested
    assert not takes(collection.train) & takes(collection.test)


def test_a_recording_is_left_out_whole():
    folded = with_folds(recorded(2))
    assert len(folded.test) == 20
    for item in folded.test.items:
        assert item.name.split("-")[1] not in takes(fair_training(folded.train, item))
