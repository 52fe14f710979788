"""Agglomerative clustering. The loop is in `algorithm.py`."""
