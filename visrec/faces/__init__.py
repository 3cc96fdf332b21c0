"""Faces: eigenfaces, recognition, verification, and finding faces in a photo."""

from visrec.faces.classic import fit_classic
from visrec.faces.eigenfaces import Eigenfaces, fit_eigenfaces
from visrec.faces.finder import classic as search
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.classic import find_classic
from visrec.faces.finder.refined.cascade import find
from visrec.faces.framing import crop_faces
from visrec.faces.refined.discriminants import fit
from visrec.faces.sweep import accuracy_by_rank
from visrec.faces.verification import as_distances, every_claim

__all__ = [
    "Box",
    "Eigenfaces",
    "accuracy_by_rank",
    "as_distances",
    "crop_faces",
    "every_claim",
    "find",
    "find_classic",
    "fit",
    "fit_classic",
    "fit_eigenfaces",
    "search",
]
