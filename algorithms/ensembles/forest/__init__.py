"""Random forests, and bagging."""
