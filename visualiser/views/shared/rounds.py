"""How far off an ensemble is after each round, on the training rows and the test rows."""

from collections.abc import Sequence

import numpy as np

from algorithms.core.messages import Text, msg
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import INK, MUTED, WRONG, Key, Mark, Stroke
from visualiser.views.shared.charts import current, highest, so_far, upright


def rounds_chart(
    training: Sequence[float], held_out: Sequence[float], rounds: int | None, last: int, name: Text
) -> Plot:
    """Each series starts from round 0. `rounds` is None while there is nothing to measure."""
    train, test = np.array(training[: last + 1]), np.array(held_out[: last + 1])
    marks: list[Mark] = []
    if rounds is not None:
        stroke = Stroke(INK, label=msg("training rows") if len(test) else msg("training only"))
        marks += [*so_far(train, rounds, stroke), Key([stroke])]
        if len(test):
            dashed = Stroke(WRONG, dashed=True, label=msg("test rows"))
            marks += [*so_far(test, rounds, dashed), Key([dashed])]
            best = int(np.argmin(np.nan_to_num(test[: rounds + 1], nan=np.inf)))
            if best < rounds:
                lowest = msg("test lowest: round {n}", n=best)
                marks.append(upright(best, Stroke(MUTED, 1, label=lowest)))
        marks += current(rounds, train[rounds])
    y = Axis.up_to(name, highest(np.concatenate([train, test])), 0.15)
    return Plot(Axis.counting(msg("rounds"), 0, last), y, marks, legend_room=0)
