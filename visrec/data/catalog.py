"""The public datasets that a user can download: whose they are, their terms and their mirrors."""

import csv
from dataclasses import dataclass
from pathlib import Path

from visrec.data.files import MEGABYTE

CARTON_LIST = Path(__file__).parent / "cartons.csv"


@dataclass(frozen=True)
class Remote:
    """One file of a dataset."""

    path: str  # inside the download folder
    size: int
    sha256: str
    mirrors: tuple[str, ...]


@dataclass(frozen=True)
class Dataset:
    title: str
    description: str
    credit: str
    terms: str
    path: str  # its file or folder inside the download folder
    files: tuple[Remote, ...]

    @property
    def megabytes(self) -> float:
        return sum(file.size for file in self.files) / MEGABYTE


def _github(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"


def _cartons() -> tuple[Remote, ...]:
    source = ("marcusklasson/GroceryStoreDataset", "fc80ba90f803d79d0383df52c5a4ac5de99ff6fc")
    with CARTON_LIST.open(newline="", encoding="utf-8") as file:
        return tuple(
            Remote(
                f"cartons/{row['file']}",
                int(row["bytes"]),
                row["sha256"],
                (_github(*source, row["upstream_path"]),),
            )
            for row in csv.DictReader(file)
        )


_SKIN = Remote(
    "Skin_NonSkin.txt",
    3_400_818,
    "e30c0a845385dcc95a45c45ed263465674a49638e98ef740afd520769c7714a4",
    (
        "https://archive.ics.uci.edu/ml/machine-learning-databases/00229/Skin_NonSkin.txt",
        _github(
            "victusfate/scatter3D", "9d313c652b90166aa71e4e634ceb43d72fbf7333", "Skin_NonSkin.txt"
        ),
    ),
)
_YALE = Remote(
    "faces.zip",
    1_245_384,
    "5b7f5d7ae827f19d134ef10052eb484a7bb2fe7853ed6905f4d33f5551f94a1e",
    (
        _github(
            "melikaknight/Eigenface-Recognition",
            "24a9f68d391c790571abd87ba9423355aa0bdecb",
            "faces.zip",
        ),
    ),
)
_SCENES = Remote(
    "cs558s18_hw4.zip",
    1_462_651,
    "583e04372fcdf16ce78cd07bef079cae119d999dc2a56ae9c83e1b24feb3aafe",
    (
        _github(
            "DuJunhao/CS558ComputerVision",
            "901fac4a1326491959b326b10781ec26b2deff22",
            "assignment4/documents/cs558s18_hw4.zip",
        ),
    ),
)

DATASETS = {
    "skin": Dataset(
        "UCI Skin Segmentation",
        "245,057 colors, labeled skin or not. For the Skin lab.",
        "Bhatt and Dhall, doi:10.24432/C5T30C",
        "Reported as CC BY 4.0.",
        _SKIN.path,
        (_SKIN,),
    ),
    "yale": Dataset(
        "Yale Face Database B",
        "640 faces of 10 people under changing light. For the face labs.",
        "Georghiades, Belhumeur and Kriegman 2001",
        "Research use; no redistribution in another database.",
        _YALE.path,
        (_YALE,),
    ),
    "scenes": Dataset(
        "Course scenes and sky",
        "24 scenes in 3 classes, and 5 sky photos. For the Scenes and Sky labs.",
        "Oliva and Torralba 2001",
        "No license is stated; credit the authors.",
        _SCENES.path,
        (_SCENES,),
    ),
    "cartons": Dataset(
        "Grocery cartons",
        "260 shop photos of 13 drinks. For the Objects lab.",
        "Klasson, Zhang and Kjellström 2019",
        "MIT license.",
        "cartons",
        _cartons(),
    ),
}
