"""A label with more than one right place."""

from collections.abc import Sequence
from dataclasses import dataclass

from visualiser.figures.marks import Label

# An x, a y, and the side of it on which a label lies.
Place = tuple[float, float, tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Roaming(Label):
    """It takes the first of its places that hides no point, or else the one that hides least."""

    others: Sequence[Place] = ()
