"""The Recognize lab."""
