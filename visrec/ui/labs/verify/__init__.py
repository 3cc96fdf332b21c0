"""The Verify lab."""
