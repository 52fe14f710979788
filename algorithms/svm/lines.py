"""The pseudocode of the support vector machine."""

import numpy as np

from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.core.step import Line


def has_many_classes(data: Dataset) -> bool:
    return data.task == "classification" and int(np.count_nonzero(np.bincount(data.y))) > 2


def voting(run: Run) -> bool:
    return has_many_classes(run.data)


def single(run: Run) -> bool:
    return not voting(run)


START = Line(0, msg("no point pushes yet: α = 0"), single)
OPTIMISE = Line(0, msg("while the margin is not legal:"), single)
WORST = Line(1, msg("find the worst violator"), single)
PARTNER = Line(1, msg("find its best partner"), single)
MOVE = Line(1, msg("move their two α, within C"), single)
BIAS = Line(1, msg("set the bias"), single)
STOP = Line(0, msg("keep the points with α > 0"), single)
PAIRS = Line(0, msg("for each pair of classes"), voting)
TRAIN = Line(1, msg("train an SVM on their rows"), voting)
VOTE = Line(0, msg("predict by their votes"), voting)

PSEUDOCODE = (START, OPTIMISE, WORST, PARTNER, MOVE, BIAS, STOP, PAIRS, TRAIN, VOTE)
