"""The pseudocode of AdaBoost."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

EQUAL = Line(0, msg("give every row the same weight"))
REPEAT = Line(0, msg("for each round"))
FIT = Line(1, msg("fit a stump to the weights"))
SAY = Line(1, msg("give it a say in the vote"))
STOP = Line(1, msg("stop at no error, or at chance"))
REWEIGHT = Line(1, msg("weigh its mistakes more"))

PSEUDOCODE = (EQUAL, REPEAT, FIT, SAY, STOP, REWEIGHT)
