import numpy as np

from visrec import read_collection
from visrec.data.collection.folds import fair_training, with_folds
from visrec.data.exports import png
from visrec.objects.experiments import without_models


def pictures(**counts):
    random = np.random.default_rng(0)
    return {
        f"{label}/{number}.png": png(random.integers(0, 256, (24, 24, 3), np.uint8))
        for label, count in counts.items()
        for number in range(count)
    }


def test_every_picture_trains_and_none_is_tested_by_a_model_that_saw_it_or_a_copy():
    files = pictures(mug=4, pen=3, lamp=1)
    folded = with_folds(read_collection(files | {"mug/copy.png": files["mug/0.png"]}))
    assert len(folded.train) == 9
    assert set(folded.train.names) - set(folded.test.names) == {"lamp/0.png"}
    for item in folded.test.items:
        fair = fair_training(folded.train, item)
        assert item.fingerprint not in {other.fingerprint for other in fair.items}
        assert fair.classes == ["lamp", "mug", "pen"]


def test_a_class_without_a_model_is_only_tested():
    folded = with_folds(without_models(read_collection(pictures(mug=3, pen=3)), 1))
    assert folded.train.labels == ["mug"] * 3
    assert sorted(folded.test.labels) == ["mug"] * 3 + ["pen"] * 3


def test_given_sides_and_larger_sets_stay_as_they_are():
    files = pictures(mug=2, pen=2)
    given = {f"{'test' if '0' in name else 'train'}/{name}": data for name, data in files.items()}
    for collection in read_collection(given), read_collection(pictures(mug=9, pen=2)):
        assert with_folds(collection) is collection
