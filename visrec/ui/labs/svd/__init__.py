"""The parts of the SVD and LDA page."""
