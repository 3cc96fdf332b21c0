"""Every figure in the docs, measured beside its peers: `python -m benchmarks`."""
