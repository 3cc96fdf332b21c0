"""The refined object recognizer: what it sees in a picture, and how it learns."""
