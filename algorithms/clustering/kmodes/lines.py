"""The pseudocode of k-modes."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the rows, unlabelled"))
PLACE = Line(0, msg("pick K rows as the modes"))
ASSIGN = Line(0, msg("assign every row:"))
ASSIGN_ONE = Line(1, msg("fewest mismatches wins"))
UPDATE = Line(0, msg("update every mode:"))
UPDATE_ONE = Line(1, msg("take the commonest values"))
REPEAT = Line(0, msg("repeat until no row changes"))

PSEUDOCODE = (TAKE, PLACE, ASSIGN, ASSIGN_ONE, UPDATE, UPDATE_ONE, REPEAT)
