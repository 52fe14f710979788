"""How each stump voted on a point, and what that did to its weight."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.ensembles.adaboost.reweighing import Reweighted
from algorithms.ensembles.adaboost.state import AdaBoostState, winners


def _tally(state: AdaBoostState, point: Floats) -> Message:
    if not state.rounds:
        return msg("No stump has a say yet, so nothing is predicted.")
    votes = state.votes_of(point[None])
    winner = winners(votes)[0]
    return msg(
        "The vote goes to {name}, with says of {votes} out of {total}.",
        name=state.data.class_name(winner),
        votes=votes[winner, 0],
        total=votes.sum(),
    )


def _ballots(state: AdaBoostState, point: Floats) -> list[Message]:
    return [
        msg(
            "Round {round}: {name}, with a say of {say}",
            round=number + 1,
            name=state.data.class_name(stump.predict(point[None])[0]),
            say=stump.say,
        )
        for number, stump in enumerate(state.stumps)
    ]


def ask(state: AdaBoostState, point: Floats) -> list[Message]:
    return [_tally(state, point), *_ballots(state, point)]


def why(state: AdaBoostState, row: int) -> list[Message]:
    data, point = state.data, state.data.points[row]
    wrong = [stump.predict(point[None])[0] != data.y[row] for stump in state.stumps]
    weight = msg(
        "Its weight is {weight}, {times} times what it began with.",
        weight=state.weights[row],
        times=state.weights[row] * data.train_rows,
    )
    ballots = [
        msg("{ballot} (wrong)", ballot=ballot) if is_wrong else ballot
        for ballot, is_wrong in zip(_ballots(state, point), wrong, strict=True)
    ]
    return [weight, _tally(state, point), *ballots]


def changes(run: Run, row: int) -> list[int]:
    """Every round moves every row's weight."""
    return [index for index, step in enumerate(run) if isinstance(step, Reweighted)]
