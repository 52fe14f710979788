"""The curse of dimensionality, and feature selection as its cure."""
