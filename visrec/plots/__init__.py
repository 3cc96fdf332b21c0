"""Results in, Plotly figures and overlays out."""
