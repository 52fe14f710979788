"""What the search makes of a row: nothing yet, until its winner has been refitted."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.validation.cross_validation.ending import Refitted
from algorithms.validation.grid_search.state import GridState

NO_MODEL = msg("Each cell has models of its own. Step into one, or go on to the refit.")


def why(state: GridState, row: int) -> list[Message]:
    if state.refitted is None:
        return [msg("In every cell, it judges one fold's model and trains the others."), NO_MODEL]
    return state.model.inspector.why(state.refitted[-1].state, row)


def ask(state: GridState, point: Floats) -> list[Message]:
    if state.refitted is None:
        return [NO_MODEL]
    return state.model.inspector.ask(state.refitted[-1].state, point)


def changes(run: Run, row: int) -> list[int]:
    return [index for index, step in enumerate(run) if isinstance(step, Refitted)]
