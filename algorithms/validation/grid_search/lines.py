"""The pseudocode of a grid search."""

from algorithms.core.messages import msg
from algorithms.core.step import Line
from algorithms.validation.cross_validation.lines import REFIT, TEST

TAKE = Line(0, msg("for each cell of the grid:"))
TRY = Line(1, msg("cross-validate its values"))
PICK = Line(0, msg("pick the best mean score"))

PSEUDOCODE = (TAKE, TRY, PICK, REFIT, TEST)
