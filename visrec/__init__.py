"""Classical visual recognition: the textbook methods, and a better one beside each."""

from visrec.data.collection.reader import read_collection
from visrec.data.display import show
from visrec.data.images import read_image
from visrec.errors import InputError
from visrec.homework import check

__all__ = ["InputError", "check", "read_collection", "read_image", "show"]
