"""The pseudocode of cross-validation."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the training rows"))
CUT = Line(0, msg("cut k folds, and for each:"))
TRAIN = Line(1, msg("hold it out; fit on the rest"))
SCORE = Line(1, msg("score on the fold held out"))
AVERAGE = Line(0, msg("average the k scores"))
SPLIT = Line(0, msg("one split alone is luck, so:"))
REFIT = Line(0, msg("refit on all training rows"))
TEST = Line(0, msg("test once"), lambda run: bool(run.data.test_rows))

PSEUDOCODE = (TAKE, SPLIT, CUT, TRAIN, SCORE, AVERAGE, REFIT, TEST)
# All that a search repeats for each of its candidates.
FOLDS_ONLY = (TAKE, CUT, TRAIN, SCORE, AVERAGE)
