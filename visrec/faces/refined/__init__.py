"""The refined face recognizer: a description that survives light and pose, and discriminants."""
