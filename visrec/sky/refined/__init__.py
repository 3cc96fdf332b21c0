"""Sky by context: cues beyond color, a prior on them, and the labels' correction."""
