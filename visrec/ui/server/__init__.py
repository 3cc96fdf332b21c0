"""The launcher, the cache, and each visitor's workspace."""
