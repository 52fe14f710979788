"""The Chalkstep window, its command line and its exports."""
