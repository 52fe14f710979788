"""Resampling: even out the classes of the training rows, and see what that does to a model."""
