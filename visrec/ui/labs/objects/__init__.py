"""The parts of the objects lab."""
