"""Decision trees. The ensembles grow theirs with the same code."""
