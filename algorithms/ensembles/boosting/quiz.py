"""Which row has the largest residual? XGBoost asks the same."""

from collections.abc import Sequence

import numpy as np

from algorithms.core.arrays import TIE, Floats
from algorithms.core.formula import formula, operand
from algorithms.core.messages import Message, contrast, msg, sentences
from algorithms.core.quiz import (
    STEP_IN,
    Question,
    Questions,
    Verdict,
    WhichRows,
    is_small,
    number_question,
)
from algorithms.core.run import Run
from algorithms.ensembles.boosting.state import BoostingState
from algorithms.ensembles.boosting.steps import KEY_ROUNDS, Fitted, Residuals

# In a crowd, rows this near the largest can't be told from it by eye.
MOST_ROWS_EXACT, NEAR_ENOUGH = 100, 0.95


def questions(run: Run, index: int) -> Questions:
    step = run[index]
    if not isinstance(step, Fitted | Residuals) or step.state.rounds + 1 not in KEY_ROUNDS:
        return ()
    if isinstance(step, Fitted):
        return STEP_IN if step.output == 0 else ()
    sums = [_residual(step.state)] if is_small(run.data) else []
    return [*sums, _largest(step.state)]


def _own_residuals(state: BoostingState) -> Floats:
    """Each row's, against its own class. None of its others is larger."""
    if state.data.task == "regression":
        return np.asarray(state.residuals[0])
    return np.asarray(np.abs(state.residuals).max(axis=0))


def _truths(state: BoostingState) -> Floats:
    return state.data.y if state.data.task == "regression" else np.ones(state.data.train_rows)


def _predictions(state: BoostingState) -> list[tuple[Message, Floats]]:
    is_amount = state.data.task == "regression"
    heading = msg("predicted") if is_amount else msg("chance of its class")
    return [(heading, _truths(state) - _own_residuals(state))]


def _largest(state: BoostingState) -> Question:
    sizes = np.abs(_own_residuals(state))
    largest = int(sizes.argmax())

    def judge(rows: Sequence[int]) -> Verdict:
        size = sizes[rows[0]]
        if size >= sizes[largest] * (1 - TIE):
            return Verdict(True, msg("Your row is off by {size}, and none by more.", size=size))
        yours, most = contrast(size, sizes[largest])
        text = msg(
            "Your row is off by {yours}; {row} is off by {most}.",
            yours=yours,
            most=most,
            row=state.data.name(largest),
        )
        is_near = bool(len(sizes) > MOST_ROWS_EXACT and size >= NEAR_ENOUGH * sizes[largest])
        return Verdict(is_near, sentences(text, msg("That is near enough.") if is_near else None))

    text = msg("Which row has the largest residual, whatever its sign?")
    return WhichRows(text=text, judge=judge, count=1, columns=_predictions(state))


def _residual(state: BoostingState) -> Question:
    """Of a middling row, so as not to answer the next question."""
    residuals = _own_residuals(state)
    row = int(np.abs(residuals).argsort(kind="stable")[len(residuals) // 2])
    name, truth = state.data.name(row), _truths(state)[row]
    text = msg("What is the residual of {row}?", row=name)
    if state.data.task == "classification":
        text = msg("What is the residual of {row}, for its own class?", row=name)
    working = formula(
        "r=y-$guess=$truth-$predicted=$residual",
        guess="F(x)" if state.data.task == "regression" else "p(x)",
        truth=truth,
        predicted=operand(truth - residuals[row]),
        residual=residuals[row],
    )
    return number_question(text, residuals[row], working, row=row, columns=_predictions(state))
