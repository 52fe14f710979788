"""Scaling: put the columns on one footing, so that no unit outweighs another."""
