"""The pseudocode of adding dimensions, and of dropping them again."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the points"))
MEASURE = Line(0, msg("add dimensions; for each point:"))
MEASURE_ONE = Line(1, msg("find its nearest and farthest"))
CLUSTER = Line(0, msg("run k-means on the real columns"))
SPOIL = Line(0, msg("add a useless column; rerun"))
SCORE = Line(0, msg("score each column alone"))
SELECT = Line(0, msg("keep the best columns; rerun"))

PSEUDOCODE = (TAKE, MEASURE, MEASURE_ONE, CLUSTER, SPOIL, SCORE, SELECT)
