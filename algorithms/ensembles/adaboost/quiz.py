"""Where does the stump cut, now that rows have weights, and how much say does it earn?"""

from algorithms.core.messages import msg, number
from algorithms.core.quiz import STEP_IN, Questions, is_small, number_question
from algorithms.core.run import Run
from algorithms.ensembles.adaboost.steps import Fitted, Heard
from algorithms.ensembles.boosting.steps import KEY_ROUNDS


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    if not isinstance(step, Fitted | Heard) or step.number + 1 not in KEY_ROUNDS:
        return ()
    if isinstance(step, Fitted):
        return STEP_IN
    if not (is_small(run.data) and step.stump.error):
        return ()
    text = msg(
        "Its error is {error}, and the learning rate is {rate}. What say does it earn?",
        error=number(step.stump.error, 4),
        rate=float(step.state.committee.rate),
    )
    columns = [(msg("weight"), step.state.weights)]
    return [number_question(text, step.stump.say, step.formula, columns=columns)]
