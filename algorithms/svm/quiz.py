"""Which points end as support vectors?"""

from collections.abc import Sequence

import numpy as np

from algorithms.core.arrays import Flags
from algorithms.core.messages import msg, plural, sentences
from algorithms.core.quiz import Questions, Verdict, WhichRows
from algorithms.core.run import Run
from algorithms.svm.state import MachineState, VotingState

# If there are more than this, any few of them will do.
MOST_ASKED, A_FEW = 4, 3


def questions(run: Run, index: int) -> Questions:
    last: MachineState | VotingState = run[-1].state
    if index != 1 or not (supports := len(last.supports)):
        return ()
    count = supports if supports <= MOST_ASKED else A_FEW

    def judge(rows: Sequence[int]) -> Verdict:
        on_margin = _on_margin(last)
        missed = [run.data.name(row) for row in rows if not (last.weights[row] or on_margin[row])]
        if missed:
            found = msg("You found {hits} of {n}.", hits=count - len(missed), n=count)
            free = msg("These end clear of the margin, with α = 0: {rows}.", rows=missed)
            return Verdict(False, sentences(found, free))
        alphas = [abs(float(last.weights[row])) for row in rows]
        tie = None if all(alphas) else msg("One that is on the margin with α = 0 is a tie.")
        return Verdict(True, sentences(msg("Your points end with α = {a}.", a=alphas), tie))

    text = plural(
        "Which point will end as the support vector?",
        "Which {n} points will end as the support vectors?",
        count,
    )
    if count < supports:
        text = msg("Which points will end as support vectors? Any {n} of them will do.", n=count)
    return [WhichRows(text=text, judge=judge, count=count, settled_at=len(run) - 1)]


def _on_margin(state: MachineState | VotingState) -> Flags:
    """Such a row could as well have been a support vector."""
    if isinstance(state, MachineState):
        # Each multiplier's pull is the bias that would put its row right on the margin.
        is_near = np.abs(state.multipliers.pull - state.bias) <= state.problem.tol
        return np.asarray(is_near.reshape(-1, state.problem.rows).any(axis=0))
    flags = np.zeros(state.data.train_rows, dtype=bool)
    for machine, rows in state.machines:
        flags[rows] |= _on_margin(machine)
    return flags
