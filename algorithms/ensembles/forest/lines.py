"""The pseudocode of a random forest."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the n training rows"))
REPEAT = Line(0, msg("for each tree"))
DRAW = Line(1, msg("draw n rows, with repeats"))
GROW = Line(1, msg("grow a tree on the draws"))
ASK = Line(1, msg("ask every tree so far"))
VOTE = Line(1, msg("average their answers"))
CHECK = Line(1, msg("score the out-of-bag rows"))

PSEUDOCODE = (TAKE, REPEAT, DRAW, GROW, ASK, VOTE, CHECK)
