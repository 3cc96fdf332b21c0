"""What tests, benchmarks and scripts share: the public datasets, a server and its visitors."""
