"""The pseudocode of the decision tree."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

ROOT = Line(0, msg("put every row in the root"))
EACH_NODE = Line(0, msg("for each open node"))
LEAF = Line(1, msg("if a rule stops it, make a leaf"))
FEATURE = Line(1, msg("for each feature"))
THRESHOLD = Line(2, msg("score each threshold"))
SPLIT = Line(1, msg("split at the lowest score"))
PRUNE = Line(0, msg("prune the weakest branches"), lambda run: run.parameters["ccp_alpha"] > 0)

PSEUDOCODE = (ROOT, EACH_NODE, LEAF, FEATURE, THRESHOLD, SPLIT, PRUNE)
