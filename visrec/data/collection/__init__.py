"""Labeled sets of pictures, from a folder, a zip or loose files."""
