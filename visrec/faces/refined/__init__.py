"""The refined face recognizer: a description that survives light and pose, and discriminants."""

from visrec.faces.refined.discriminants import fit

__all__ = ["fit"]
