"""Algorithms that find groups in rows that have no labels."""
