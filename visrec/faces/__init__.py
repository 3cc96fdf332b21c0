"""Faces: eigenfaces, recognition, verification, and finding faces in a photo."""

from visrec.faces.classic import accuracy_by_rank, fit_classic
from visrec.faces.eigenfaces import Eigenfaces, fit_eigenfaces

__all__ = ["Eigenfaces", "accuracy_by_rank", "fit_classic", "fit_eigenfaces"]
