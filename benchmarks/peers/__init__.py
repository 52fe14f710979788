"""Probes of the peers. Each runs in a process of its own, and imports none of Chalkstep."""
