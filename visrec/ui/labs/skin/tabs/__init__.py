"""The tabs after Steps: those about colors, and those about masks."""
