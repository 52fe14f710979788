"""The pseudocode of choosing K."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("for K = 1, 2, 3, …:"))
CLUSTER = Line(1, msg("run k-means; note the inertia"))
SCORE = Line(1, msg("average the silhouettes:"))
SCORE_ONE = Line(2, msg("(b − a) / max(a, b)"))
ELBOW = Line(0, msg("look for an elbow in the inertia"))
HIGHEST = Line(0, msg("find the highest silhouette"))

PSEUDOCODE = (TAKE, CLUSTER, SCORE, SCORE_ONE, ELBOW, HIGHEST)
