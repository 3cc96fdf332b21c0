"""What face space says about a set of faces, cached."""

from visrec.data.arrays import Floats
from visrec.data.collection.items import Collection
from visrec.ui.labs.faces.work import coefficients, face_space
from visrec.ui.server.cache import cached


@cached("Measuring face space")
def curves(train: Collection) -> dict[str, Floats]:
    """Each curve's values for r = 1, 2..."""
    space = face_space(train)
    return {
        "Singular value": space.singular_values,
        "Variance explained": space.variance_explained(),
        "Frobenius error": space.approximation_errors(),
    }


@cached("Rebuilding the faces")
def reconstruction_errors(train: Collection, pictures: Collection) -> Floats:
    return face_space(train).reconstruction_errors(pictures.images)


def deviations(train: Collection, rank: int) -> Floats:
    """How far the training faces spread along each of the first eigenfaces."""
    return coefficients(train, train)[:, :rank].std(axis=0)
