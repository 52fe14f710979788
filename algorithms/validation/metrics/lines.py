"""The pseudocode of judging a classifier."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TRAIN = Line(0, msg("train the model"))
SCORE = Line(0, msg("give each row a score"))
CALL = Line(0, msg("positive if score ≥ threshold"))
COUNT = Line(0, msg("count TP, FP, FN and TN"))
RATIOS = Line(0, msg("accuracy, precision, recall"))
BLEND = Line(0, msg("blend the last two: F1, Fβ"))
SWEEP = Line(0, msg("try each threshold in turn"))

PSEUDOCODE = (TRAIN, SCORE, CALL, COUNT, RATIOS, BLEND, SWEEP)
