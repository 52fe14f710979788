"""The decision tree (CART). The loop is in `grow.py`."""
