"""What the face labs share."""
