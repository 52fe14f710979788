"""Why naive Bayes gives a row its class."""

import numpy as np

from algorithms.bayes.judging import answer, chance, favours
from algorithms.bayes.query import case_at
from algorithms.bayes.state import BayesState
from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run

MOST_FACTS = 12


def why(state: BayesState, row: int) -> list[Message]:
    return ask(state, state.data.X[row])


def ask(state: BayesState, point: Floats) -> list[Message]:
    if not state.can_predict:
        return [msg("Not every feature has been learnt yet, so there is no answer to explain.")]
    data, model = state.data, state.model
    working = model.weigh(case_at(data, model.variant, point))
    best = working.leader()
    said = [
        answer(data, working),
        msg("Its prior was {share}.", share=chance(model.priors[best])),
    ]
    factors = working.factors[1:]
    strongest = np.argsort(-np.ptp(factors, axis=1), kind="stable")[:MOST_FACTS]
    said += [favours(data, factors[k], working.case.facts[k].name) for k in strongest]
    if len(factors) > MOST_FACTS:
        said.append(msg("These are the strongest of {n} factors.", n=len(factors)))
    return said


def changes(run: Run, row: int) -> list[int]:
    """A row gets its answer when the last feature is learnt, and keeps it."""
    return [index for index, step in enumerate(run) if step.state.can_predict][:1]
