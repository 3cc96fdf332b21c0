"""The refined face finder: a cascade of two small networks over a pyramid of the photo."""

from visrec.faces.finder.refined.cascade import find

__all__ = ["find"]
