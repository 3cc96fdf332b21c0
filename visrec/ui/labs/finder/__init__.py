"""The Find faces lab."""
