"""Classical visual recognition: the textbook methods, and a better one beside each."""

from visrec.data.collection.reader import read_collection
from visrec.data.images import read_image
from visrec.errors import InputError

__all__ = ["InputError", "read_collection", "read_image"]
