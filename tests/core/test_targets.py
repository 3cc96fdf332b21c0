import numpy as np

from visrec.core.targets import spread_over_classes


def test_a_rare_class_is_not_crowded_out():
    targets = np.array([0] * 500 + [1] * 2 + [2] * 500)
    assert np.bincount(targets[spread_over_classes(targets, 10)]).tolist() == [4, 2, 4]
