"""What each round added to a prediction."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, number, percent
from algorithms.core.run import Run
from algorithms.ensembles.boosting.losses import LogLoss
from algorithms.ensembles.boosting.state import BoostingState
from algorithms.ensembles.boosting.steps import Added, Constant


def running_scores(state: BoostingState, point: Floats) -> Floats:
    """A point's scores after 0, 1, 2… rounds: (outputs, rounds + 1)."""
    scores = [state.ensemble.start(point[None])]
    for round_number in range(state.rounds):
        scores.append(state.ensemble.plus(scores[-1], round_number, point[None]))
    return np.concatenate(scores, axis=1)


def ask(state: BoostingState, point: Floats) -> list[Message]:
    if not state.has_constant:
        return [msg("There is no model yet, so nothing is predicted.")]
    loss, running = state.ensemble.loss, running_scores(state, point)
    answer = loss.answers(running[:, -1:])[0]
    if isinstance(loss, LogLoss):
        verdict = msg(
            "The model predicts {name}, with a chance of {chance}. The score for {scored} "
            "is this sum:",
            name=state.data.class_name(answer),
            chance=percent(loss.probabilities(running[:, -1:])[answer, 0]),
            scored=state.data.class_name(answer if len(running) > 1 else 1),
        )
    else:
        verdict = msg("The model predicts {answer}, which is this sum:", answer=answer)
    totals = running[answer if len(running) > 1 else 0]
    return [
        verdict,
        msg("The constant: {total}", total=totals[0]),
        *(
            msg(
                "Round {round}: {added}, making {total}",
                round=index + 1,
                added="+" * (added >= 0) + number(added),
                total=totals[index + 1],
            )
            for index, added in enumerate(np.diff(totals).tolist())
        ),
    ]


def why(state: BoostingState, row: int) -> list[Message]:
    return ask(state, state.data.points[row])


def changes(run: Run, row: int) -> list[int]:
    """Every round moves every row's score."""
    return [index for index, step in enumerate(run) if isinstance(step, Added | Constant)]
