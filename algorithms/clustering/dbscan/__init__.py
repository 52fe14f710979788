"""DBSCAN. The loop is in `algorithm.py`."""
