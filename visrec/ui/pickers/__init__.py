"""How a visitor's photos, masks and collections get in."""
