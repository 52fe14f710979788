"""A point's nearest and farthest, and what the useless columns did to its cluster."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, plural
from algorithms.core.run import Run
from algorithms.features.dimensionality.state import DimensionsState
from algorithms.features.dimensionality.steps import PointMeasured


def why(state: DimensionsState, row: int) -> list[Message]:
    if not state.dimensions:
        return [msg("No distance has been measured yet.")]
    if not state.clusterings:
        return [PointMeasured(state, row).text]
    first, now = state.clusterings[0].labels[row], state.labels[row]
    said = [msg("On the real columns alone, it is in cluster {k}.", k=first)]
    if len(state.clusterings) > 1:
        said.append(
            plural(
                "On the {n} column that k-means sees now, it is in cluster {k}.",
                "On the {n} columns that k-means sees now, it is in cluster {k}.",
                len(state.clusterings[-1].columns),
                k=now,
            )
        )
    return said


def ask(state: DimensionsState, point: Floats) -> list[Message]:
    return [msg("A new point has no values in the added columns, so it can't be measured.")]


def changes(run: Run, row: int) -> list[int]:
    labels = [step.state.labels[row] for step in run]
    return [index for index in range(1, len(run)) if labels[index] != labels[index - 1]]
