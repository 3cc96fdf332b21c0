"""Faces: eigenfaces, recognition, verification, and finding faces in a photo."""

from visrec.faces import ladder
from visrec.faces.classic import fit_classic
from visrec.faces.eigenfaces import Eigenfaces, fit_eigenfaces
from visrec.faces.finder import classic as search
from visrec.faces.finder.boxes import Box
from visrec.faces.finder.classic import find_classic
from visrec.faces.finder.refined.tilted import find
from visrec.faces.framing import crop_faces
from visrec.faces.refined.alignment import find_landmarks, has_face
from visrec.faces.refined.rates import by_skin_lightness, error_rates, ladder_scores, step_gains
from visrec.faces.refined.recognizer import fit
from visrec.faces.refined.similarity import step_pictures
from visrec.faces.sweep import accuracy_by_rank
from visrec.faces.verification import as_distances, every_claim

__all__ = [
    "Box",
    "Eigenfaces",
    "accuracy_by_rank",
    "as_distances",
    "by_skin_lightness",
    "crop_faces",
    "error_rates",
    "every_claim",
    "find",
    "find_classic",
    "find_landmarks",
    "fit",
    "fit_classic",
    "fit_eigenfaces",
    "has_face",
    "ladder",
    "ladder_scores",
    "search",
    "step_gains",
    "step_pictures",
]
