"""The pseudocode of XGBoost, and of one of its trees."""

from algorithms.core.messages import msg
from algorithms.core.step import Line
from algorithms.ensembles.boosting.lines import ADD, CONSTANT, REPEAT, TAKE
from algorithms.trees.cart.lines import EACH_NODE, FEATURE, LEAF, ROOT

GRADIENTS = Line(1, msg("compute gradients and hessians"))
GROW = Line(1, msg("grow a tree by gain"))
PRUNE = Line(1, msg("prune splits that gain under γ"), lambda run: run.parameters["gamma"] > 0)

PSEUDOCODE = (TAKE, CONSTANT, REPEAT, GRADIENTS, GROW, PRUNE, ADD)

THRESHOLD = Line(2, msg("find each threshold's gain"))
SPLIT = Line(1, msg("split at the highest gain"))

GROWING = (ROOT, EACH_NODE, LEAF, FEATURE, THRESHOLD, SPLIT)

GROWN = Line(0, msg("take the grown tree"))
EACH_SPLIT = Line(0, msg("for each split, from below"))
WEIGH = Line(1, msg("undo it if its gain is under γ"))

PRUNING = (GROWN, EACH_SPLIT, WEIGH)
