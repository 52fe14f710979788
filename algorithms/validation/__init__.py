"""Judging a model: topics that wrap any supervised algorithm of the catalogue."""
