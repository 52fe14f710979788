"""Ways to make new features from the old."""
