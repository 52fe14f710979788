"""Commands for those who work on Chalkstep. Each is run as `python -m tools.NAME`."""
