"""A step's words, for the formats that set them apart from its picture. No Qt."""

from typing import NamedTuple

from algorithms.core.messages import Message, msg
from visualiser.playback.position import Position
from visualiser.scenes.comparison import Paired


class Narration(NamedTuple):
    heading: str
    caption: str
    # LaTeX, or nothing.
    formula: str


def narrations(position: Position) -> list[Narration]:
    """One, or one for each side of a comparison."""
    step = position.step
    if isinstance(step, Paired):
        return [
            Narration(f"{name} › {own.title}", str(own.text), own.formula)
            for name, own in zip(step.names, step.steps, strict=True)
        ]
    heading = " › ".join(str(own.step.title) for own in position.chain)
    return [Narration(heading, str(step.text), step.formula)]


def step_name(position: Position) -> Message:
    """With the address that `--step` takes."""
    return msg("Step {address}", address=".".join(map(str, position.address)))
