"""The singular value decomposition and Fisher's discriminant, on examples small enough to read."""

from visrec.svd.classic import EXAMPLE
from visrec.svd.compression import Compression, compress
from visrec.svd.decomposition import Svd, decompose
from visrec.svd.reader import read_matrix
from visrec.svd.two_classes import TwoClasses, compare, draw_classes

__all__ = [
    "EXAMPLE",
    "Compression",
    "Svd",
    "TwoClasses",
    "compare",
    "compress",
    "decompose",
    "draw_classes",
    "read_matrix",
]
