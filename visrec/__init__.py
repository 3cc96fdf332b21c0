"""Classical visual recognition: the textbook methods, and a better one beside each."""

from visrec.data.images import read_image
from visrec.errors import InputError

__all__ = ["InputError", "read_image"]
