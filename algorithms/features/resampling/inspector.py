"""How often a row is used, and what the trees make of it before and after."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.features.resampling.state import ResamplingState
from algorithms.features.resampling.steps import Resampled


def why(state: ResamplingState, row: int) -> list[Message]:
    times = int(state.weights[row])
    used = msg("It is used once, as it came.")
    if times == 0:
        used = msg("It was drawn at random and dropped, as its class was too common.")
    elif times > 1:
        used = msg("It counts {n} times, as its class was too rare.", n=times)
    return [used, *ask(state, state.data.X[row])]


def ask(state: ResamplingState, point: Floats) -> list[Message]:
    said = [state.data.outcome(fit.tree.predict(point[None])[0]) for fit in state.fits]
    if not said:
        return [msg("No tree has been fitted yet.")]
    before = msg("Before resampling, the tree says {answer}.", answer=said[0])
    return [before, *(msg("After it, the tree says {answer}.", answer=own) for own in said[1:])]


def changes(run: Run, row: int) -> list[int]:
    return [
        index
        for index, step in enumerate(run)
        if isinstance(step, Resampled) and row in step.state.drawn[-step.count :]
    ]
