"""The refined face recognizer: align, describe the inner face, compare by a learned similarity."""
