"""How a point comes by its new coordinates."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg
from algorithms.core.run import Run
from algorithms.features.pca.finer import coordinates_of, offsets_of
from algorithms.features.pca.state import PCAState, clean
from algorithms.features.pca.steps import Projected

MOST_LISTED = 6


def why(state: PCAState, row: int) -> list[Message]:
    return ask(state, state.data.X[row])


def ask(state: PCAState, point: Floats) -> list[Message]:
    if state.mean is None:
        return [msg("It stands at ({place}). Nothing is measured yet.", place=_listed(point))]
    offsets = offsets_of(state, point)
    centred = msg("Measured from the mean, it is at ({place}).", place=_listed(offsets))
    if not state.projected:
        return [centred, msg("It has not been projected onto any axis yet.")]

    coordinates = coordinates_of(state, point)
    said = [msg("Its new coordinates are ({place}).", place=_listed(coordinates)), centred]
    for name, axis, value in zip(
        state.new_columns[:MOST_LISTED], state.kept.axes, coordinates, strict=False
    ):
        feature = int(np.abs(offsets * axis).argmax())
        said.append(
            msg(
                "{name} is {value}. The largest part comes from {feature}: {offset} × {weight}.",
                name=name,
                value=value,
                feature=state.data.features[feature],
                offset=offsets[feature],
                weight=clean(axis)[feature],
            )
        )
    lost = np.linalg.norm(clean(offsets - coordinates @ state.kept.axes, np.abs(offsets).max()))
    if not lost:
        return [*said, msg("From these coordinates it can be rebuilt exactly.")]
    return [*said, msg("Rebuilt from these coordinates, it would be {lost} off.", lost=lost)]


def changes(run: Run, row: int) -> list[int]:
    """Every row gains a coordinate at the same steps."""
    return [index for index, step in enumerate(run) if isinstance(step, Projected)]


def _listed(values: Floats) -> list[object]:
    return [*values[:MOST_LISTED], *["…"] * (len(values) > MOST_LISTED)]
