"""AdaBoost (SAMME). The loop is in `algorithm.py`."""
