"""The parts of the skin lab."""
