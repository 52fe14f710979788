"""Probes of Chalkstep. Each runs in a process of its own."""
