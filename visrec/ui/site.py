"""The list of pages, for the menu, the home page and each page's heading."""

from dataclasses import dataclass
from pathlib import Path

# A wheel carries app.py, pages/ and .streamlit/ in visrec/site; a checkout has them at its top.
_PACKAGE = Path(__file__).parents[1]
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Lab:
    section: str
    path: str
    title: str
    symbol: str
    question: str
    teaches: str = ""
    slow_setting: str = ""  # the server works out each of its values at start-up

    @property
    def icon(self) -> str:
        return f":material/{self.symbol}:"

    @property
    def script(self) -> Path:
        return SITE / "pages" / f"{self.path.replace('-', '_')}.py"


HOME = Lab("", "home", "visrec", "visibility", "A lab for classical visual recognition")
LABS = (
    Lab(
        "Segment",
        "skin",
        "Skin",
        "back_hand",
        "Which pixels are skin, and whose skin does the model miss?",
        "PCA of colors",
    ),
    Lab(
        "Segment",
        "sky",
        "Sky",
        "cloud",
        "Which pixels are sky, and which only have its color?",
        "k-means, nearest neighbor",
        "sky-k",
    ),
    Lab(
        "Classify",
        "objects",
        "Objects",
        "category",
        "Which of my objects is this, if any?",
        "Color histograms",
    ),
    Lab(
        "Classify",
        "scenes",
        "Scenes",
        "landscape",
        "What kind of place is this?",
        "Histograms, nearest neighbor",
    ),
    Lab(
        "Faces",
        "eigenfaces",
        "Eigenfaces",
        "blur_on",
        "What does face space look like?",
        "PCA of pictures",
    ),
    Lab(
        "Faces",
        "recognize",
        "Recognize",
        "face",
        "Who is this?",
        "Nearest face in face space",
        "pictures",
    ),
    Lab(
        "Faces",
        "verify",
        "Verify",
        "verified_user",
        "Is this the person they claim to be?",
        "Thresholds and their errors",
    ),
    Lab(
        "Faces",
        "find-faces",
        "Find faces",
        "frame_person",
        "Where are the faces?",
        "A sliding window",
    ),
    Lab(
        "Foundations",
        "recipes",
        "Recipes",
        "restaurant",
        "Which cuisine, and why do the classifiers differ?",
        "Naive Bayes, logistic regression",
        "folds",
    ),
    Lab(
        "Foundations",
        "svd",
        "SVD and LDA",
        "grid_on",
        "What matters most in a matrix, or in a cloud of points?",
        "Low rank, Fisher's direction",
    ),
)
DATASETS = Lab(
    "",
    "datasets",
    "Datasets",
    "database",
    "What data is there, whose is it, and how do I get more?",
)
CLASS = Lab("", "class", "Class", "groups", "What can we find out together?")  # in classroom mode
BY_PATH = {lab.path: lab for lab in (HOME, CLASS, *LABS, DATASETS)}
