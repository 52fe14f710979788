"""The pseudocode of agglomerative clustering."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

START = Line(0, msg("make each point a cluster"))
MERGE = Line(0, msg("until one is left, merge two:"))
COMPARE = Line(1, msg("measure each pair of clusters"))
JOIN = Line(1, msg("join the closest pair"))
UPDATE = Line(1, msg("measure it against the rest"))
CUT = Line(0, msg("cut the tree"))

PSEUDOCODE = (START, MERGE, COMPARE, JOIN, UPDATE, CUT)
