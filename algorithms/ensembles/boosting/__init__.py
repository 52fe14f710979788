"""Gradient boosting. The loop is in `algorithm.py`."""
