"""The refined scene recognizer: what it sees in a picture, and how it learns."""
