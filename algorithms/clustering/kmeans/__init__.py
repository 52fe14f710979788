"""k-means. The loop is in `algorithm.py`."""
