"""What every page is built from: its shape, settings, pictures, charts and panels."""
