"""The pseudocode of naive Bayes."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the rows and their classes"))
PRIORS = Line(0, msg("prior: each class's share"))
FEATURE = Line(0, msg("for each feature on its own"))
CLASS = Line(1, msg("learn P(value | class)"))
ASK = Line(0, msg("a query starts at the priors"))
MULTIPLY = Line(1, msg("times each P(value | class)"))
NORMALISE = Line(0, msg("divide the scores by their sum"))
ANSWER = Line(0, msg("answer with the likeliest class"))

PSEUDOCODE = (TAKE, PRIORS, FEATURE, CLASS, ASK, MULTIPLY, NORMALISE, ANSWER)
