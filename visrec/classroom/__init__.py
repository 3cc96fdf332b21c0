"""What a class has in common: the pictures that it shares, and its face-off."""
