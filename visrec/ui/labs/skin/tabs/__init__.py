"""The tabs after Steps, a file each."""
