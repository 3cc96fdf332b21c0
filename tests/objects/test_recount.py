import numpy as np
import pytest

from visrec import InputError, objects, read_collection
from visrec.data.bundled import SAMPLES
from visrec.objects import recount


@pytest.fixture(scope="module")
def pictures():
    outfits = read_collection(SAMPLES / "outfits")
    return outfits.images[::8], outfits.labels[::8], outfits.masks[::8]


@pytest.mark.parametrize("edges", ["even", "equal-share"])
@pytest.mark.parametrize("space", ["RGB", "HSV", "Lab", "rg"])
def test_fine_bins_add_up_to_exactly_the_plain_count(pictures, space, edges):
    images, _, masks = pictures
    options = {"space": space, "edges": edges, "texture": space == "HSV", "shape": space == "rg"}
    finest = objects.describe_classic(*pictures, bins=32, **options).describer
    fine = recount.count_finely(finest, images, masks)
    for counts in [*([count] * 3 for count in recount.BIN_COUNTS), [16, 1, 4]]:
        shape = tuple(counts[: len(finest.bins.shape)])
        plain = objects.describe_classic(*pictures, bins=shape, **options)
        assert recount.with_fewer_bins(finest, shape) == plain.describer
        np.testing.assert_array_equal(recount.added_up(fine, shape), plain.features[: len(images)])


def test_bins_that_do_not_divide_are_refused(pictures):
    finest = objects.describe_classic(*pictures, bins=32).describer
    with pytest.raises(InputError, match="cannot be added up into 5"):
        recount.with_fewer_bins(finest, (5, 8, 8))
