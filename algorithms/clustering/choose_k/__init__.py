"""Choosing the number of clusters for k-means."""
