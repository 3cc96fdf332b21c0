"""The parts of the sky lab."""
