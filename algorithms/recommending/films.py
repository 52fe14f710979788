"""The catalogue that the topic brings with it. Every title and number in it is invented."""

import numpy as np

from algorithms.core.table import Column, Table
from algorithms.recommending.state import POPULARITY

COLUMNS = ("space", "action", "comedy", "romance", POPULARITY)
# How much of each genre a film has, from 0 to 5, and how often it has been played.
FILMS = {
    "Ninth Moon": (5, 2, 0, 0, 17),
    "Comet Patrol": (4, 4, 1, 0, 18),
    "Quiet Orbit": (5, 0, 0, 1, 17),
    "Rust Planet": (3, 4, 0, 0, 17),
    "Robot Lodger": (4, 0, 3, 0, 18),
    "Fast Ferry": (0, 5, 1, 0, 18),
    "Iron Alley": (0, 5, 0, 1, 16),
    "Two Bad Spies": (0, 4, 4, 0, 19),
    "Goat Mayor": (0, 0, 5, 0, 17),
    "Wrong Cake": (0, 0, 4, 3, 19),
    "Paper Kites": (0, 0, 1, 5, 16),
    "Late Letters": (0, 1, 0, 5, 17),
    "Love on Mars": (3, 0, 1, 4, 18),
    "Big Summer": (1, 3, 3, 3, 20),
}


def table(seed: int = 0) -> Table:
    numbers = np.array(list(FILMS.values())).T
    return Table((Column.of_text("film", list(FILMS)), *map(Column, COLUMNS, numbers, strict=True)))
