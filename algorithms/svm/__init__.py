"""The support vector machine. The loop is in `smo.py`."""
