"""k-modes: k-means for categories."""
