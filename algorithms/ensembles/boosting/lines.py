"""The pseudocode of gradient boosting."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the rows and their targets"))
CONSTANT = Line(0, msg("start from a constant"))
REPEAT = Line(0, msg("for each round"))
RESIDUALS = Line(1, msg("compute the residuals"))
FIT = Line(1, msg("fit a tree to them"))
ADD = Line(1, msg("add it, times the learning rate"))

PSEUDOCODE = (TAKE, CONSTANT, REPEAT, RESIDUALS, FIT, ADD)
