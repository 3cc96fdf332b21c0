"""The Eigenfaces lab."""
