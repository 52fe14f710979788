"""The pseudocode of resampling."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the training rows only"))
COUNT = Line(0, msg("count each class"))
FIT = Line(0, msg("fit a tree, to compare with"))
DRAW = {
    "down": Line(
        0, msg("drop common rows at random"), lambda run: run.parameters["method"] != "up"
    ),
    "up": Line(0, msg("repeat rare rows at random"), lambda run: run.parameters["method"] == "up"),
}
REFIT = Line(0, msg("fit the tree again"))

PSEUDOCODE = (TAKE, COUNT, FIT, *DRAW.values(), REFIT)
