"""Encoding: turn columns of text into columns of numbers."""
