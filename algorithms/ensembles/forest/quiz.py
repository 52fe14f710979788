"""Where do the first few trees split, each on its own draws?"""

from algorithms.core.quiz import STEP_IN, Questions
from algorithms.core.run import Run
from algorithms.ensembles.forest.steps import Grown

TREES_ASKED = 3


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    return STEP_IN if isinstance(step, Grown) and step.state.trees < TREES_ASKED else ()
