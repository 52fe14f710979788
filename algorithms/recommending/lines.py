"""The pseudocode of the recommender."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the items that you like"))
PROFILE = Line(0, msg("average them into a profile"))
COMPARE = Line(0, msg("compare every item with it:"))
COMPARE_ONE = Line(1, msg("take the angle's cosine"))
RANK = Line(0, msg("mix in popularity, and rank"))
REPEAT = Line(0, msg("all play their lists; rank again"))

PSEUDOCODE = (TAKE, PROFILE, COMPARE, COMPARE_ONE, RANK, REPEAT)
