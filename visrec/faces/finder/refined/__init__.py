"""The refined face finder: a cascade of two small networks over a pyramid of the photo."""
