"""The pseudocode of PCA."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("take the points, unlabelled"))
CENTRE = Line(0, msg("centre them on their mean"))
MEASURE = Line(0, msg("measure the covariances"))
LAY = Line(0, msg("lay a new axis, at right angles"), lambda run: len(run.data.features) > 1)
TURN = Line(0, msg("turn it to the most variance"))
PROJECT = Line(0, msg("project every point onto it"))
REPEAT = Line(0, msg("repeat for each component"))

PSEUDOCODE = (TAKE, CENTRE, MEASURE, LAY, TURN, PROJECT, REPEAT)
