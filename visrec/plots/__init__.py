"""Overlays and figures that several labs share. These are the ones for notebooks."""

from visrec.plots.confusion import confusion_figure
from visrec.plots.overlays import colorize, outline, overlay

__all__ = ["colorize", "confusion_figure", "outline", "overlay"]
