"""Skin of every tone: a color model, adapted to the faces in the photo."""
