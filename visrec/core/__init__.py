"""What the methods share: PCA, color spaces, histograms, classifiers and their scores."""
