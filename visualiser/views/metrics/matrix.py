"""The confusion matrix, with the cells of this step's ratio marked."""

import numpy as np

from algorithms.core.messages import msg
from algorithms.validation.metrics.state import MetricsState
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import INK, MUTED, Boxes, Label, Mark, Spots, Wash
from visualiser.views.metrics.cells import LETTERS, NAMES, rows_in, tallies, washes
from visualiser.views.shared.view import Moment

GAP = 0.015
EDGES = np.array([[x + GAP, y + GAP, x + 1 - GAP, y + 1 - GAP] for y in (1, 0) for x in (0, 1)])


def _holding(state: MetricsState, row: int) -> list[int]:
    place = row - state.rows.start
    return [int(state.kinds[place])] if 0 <= place < state.counted else []


def matrix(moment: Moment) -> Plot:
    state: MetricsState = moment.state
    tints = washes(moment) if state.counted else {}
    marks: list[Mark] = []
    for cell, (left, bottom, right, top) in enumerate(EDGES):
        marks.append(Boxes(EDGES[[cell]], tints.get(cell, Wash(MUTED, 0.03))))
        count = tallies(state)[cell] if state.counted else "?"
        text = msg("{name} = {n}", name=LETTERS[cell], n=count)
        middle, ink = ((left + right) / 2, (bottom + top) / 2), INK if cell in tints else MUTED
        marks.append(Label(*middle, text, ink, (0, 0), "card"))
    if state.counted:
        marks.append(
            Spots(
                EDGES,
                lambda cell: rows_in(state, cell),
                lambda row: _holding(state, row),
                lambda cell: msg("{name}: {n}", name=NAMES[cell], n=tallies(state)[cell]),
            )
        )
    no, yes = msg("negative"), msg("positive")
    return Plot(
        Axis(msg("the model's call"), 0, 2, [(0.5, no), (1.5, yes)]),
        Axis(msg("the truth"), 0, 2, [(0.5, yes), (1.5, no)]),
        marks,
        has_legend=False,
    )
