"""What Skin and Sky share."""
