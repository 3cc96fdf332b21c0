"""A folder a lab: its inputs, cached work, result, steps, tabs and plots."""
