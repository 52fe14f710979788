"""Where in a run we are, and moving on from there."""
