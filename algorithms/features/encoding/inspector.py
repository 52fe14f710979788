"""What each cell of a row becomes."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, sentences
from algorithms.core.run import Run
from algorithms.features.encoding.state import EncodingState
from algorithms.features.encoding.steps import Made, outcome

MOST_LISTED = 8


def why(state: EncodingState, row: int) -> list[Message]:
    return _cells(state, state.data.X[row], state.done + (row < state.rows_ahead))


def ask(state: EncodingState, point: Floats) -> list[Message]:
    return _cells(state, point, state.done)


def _cells(state: EncodingState, point: Floats, done: int) -> list[Message]:
    said = []
    text_first = sorted(range(len(point)), key=lambda k: not state.encoder.columns[k].is_text)
    for index in text_first[:MOST_LISTED]:
        column, value = state.encoder.columns[index], point[index]
        if not column.is_text:
            said.append(msg("Its {name} is {x}, a number already.", name=column.name, x=value))
            continue
        is_known = value.is_integer() and 0 <= value < len(column.categories)
        cell = column.categories[int(value)] if is_known else msg("something new")
        own = msg("Its {name} is {cell}.", name=column.name, cell=cell)
        later = msg("That is not encoded yet.")
        said.append(sentences(own, outcome(state, index, value) if index < done else later))
    return said


def changes(run: Run, row: int) -> list[int]:
    """Every row gains its numbers at the same steps."""
    return [index for index, step in enumerate(run) if isinstance(step, Made)]
