"""The invented points that the topic brings with it."""

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.table import Column, Table

ROWS, NOISE = 60, 0.9
CENTRES = np.array([(2.0, 4.0), (5.0, 10.0), (10.0, 3.0)])


def three_groups(random: np.random.Generator, rows: int, noise: float) -> tuple[Floats, Ints]:
    """Each column alone has clumps too, which is what the selection looks for."""
    labels = random.permutation(np.arange(rows) % len(CENTRES))
    return CENTRES[labels] + random.normal(0, noise, (rows, 2)), labels


def table(seed: int) -> Table:
    points, _ = three_groups(np.random.default_rng(seed), ROWS, NOISE)
    return Table((Column("x1", points[:, 0]), Column("x2", points[:, 1])))
