"""The parts of the recipes page."""
