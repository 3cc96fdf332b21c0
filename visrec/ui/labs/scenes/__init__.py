"""The parts of the scenes lab."""
