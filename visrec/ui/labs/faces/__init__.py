"""The eigenfaces, recognize and verify labs, which share one set of faces and one face space."""
