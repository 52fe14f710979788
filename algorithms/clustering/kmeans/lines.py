"""The pseudocode of k-means."""

from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.core.step import Line


def restarts(run: Run) -> bool:
    return run.parameters["n_init"] > 1 and isinstance(run.parameters["init"], str)


def single(run: Run) -> bool:
    return not restarts(run)


TAKE = Line(0, msg("take the points, unlabelled"))
PLACE = Line(0, msg("place K centres"), single)
ASSIGN = Line(0, msg("assign every point:"), single)
ASSIGN_ONE = Line(1, msg("join the nearest centre"), single)
MOVE = Line(0, msg("move every centre:"), single)
MOVE_ONE = Line(1, msg("go to its members' mean"), single)
REPEAT = Line(0, msg("repeat until no point changes"), single)
RESTART = Line(0, msg("run k-means from each new start"), restarts)
KEEP = Line(0, msg("keep the lowest inertia"), restarts)

PSEUDOCODE = (TAKE, PLACE, ASSIGN, ASSIGN_ONE, MOVE, MOVE_ONE, REPEAT, RESTART, KEEP)
