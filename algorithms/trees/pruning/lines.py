"""The pseudocode of pruning."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

GROW = Line(0, msg("grow a tree in full"))
UNTIL = Line(0, msg("until only the root is left"))
BRANCH = Line(1, msg("work out each branch's α"))
CUT = Line(1, msg("cut the one with the lowest"))
FOLDS = Line(0, msg("for each fold of the rows"))
FOLD = Line(1, msg("hold it out, and score each α"))
AVERAGE = Line(0, msg("average each α over the folds"))
CHOOSE = Line(0, msg("prune at the chosen α"))

PSEUDOCODE = (GROW, UNTIL, BRANCH, CUT, FOLDS, FOLD, AVERAGE, CHOOSE)
