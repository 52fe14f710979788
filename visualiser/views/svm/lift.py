"""The kernel trick: each point is lifted by Σ α y K, and there a flat plane parts the classes."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg
from algorithms.svm.state import MachineState
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import FAINT, MUTED, Area, Label, Mark, Points, Segments, Stroke, Wash
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment
from visualiser.views.svm.stage import values_on_grid

# How far the eye is above the plane, in degrees.
TILTS = ((msg("from above"), 22.0), (msg("edge on"), 0.0))
TURN = np.radians(28)
MESH = 13


def angles(moment: Moment) -> list[Text]:
    return [name for name, _ in TILTS]


def lifted(moment: Moment) -> Figure:
    state: MachineState = moment.state
    plane, rows, heights = moment.plane, moment.data.train_rows, state.training_values
    if not state.can_predict:
        return Prose([msg("No point pushes yet, so nothing is lifted.")])
    tilt, reach = np.radians(TILTS[moment.choice][1]), max(float(np.abs(heights).max()), 1.5)

    def seen(xs: Floats, ys: Floats, zs: Floats) -> Floats:
        """A plain projection of the box from −1 to 1."""
        x = 2 * (xs - plane.x.low) / (plane.x.high - plane.x.low) - 1
        y = 2 * (ys - plane.y.low) / (plane.y.high - plane.y.low) - 1
        across, away = x * np.cos(TURN) + y * np.sin(TURN), y * np.cos(TURN) - x * np.sin(TURN)
        return np.stack([across, away * np.sin(tilt) + 0.8 * zs / reach * np.cos(tilt)], axis=-1)

    xs, ys = (
        np.linspace(plane.x.low, plane.x.high, MESH),
        np.linspace(plane.y.low, plane.y.high, MESH),
    )
    marks: list[Mark] = []
    if plane.is_whole:
        mesh = seen(*np.meshgrid(xs, ys), values_on_grid(state, plane, xs, ys))
        wires = [
            np.concatenate(pair, axis=2).reshape(-1, 4)
            for pair in ((mesh[1:], mesh[:-1]), (mesh[:, 1:], mesh[:, :-1]))
        ]
        marks.append(
            Segments(
                np.concatenate(wires), Stroke(FAINT, 0.6, opacity=0.7, label=msg("the lift, f(x)"))
            )
        )

    places = seen(plane.xs[:rows], plane.ys[:rows], heights)
    markers = [group_marker(k, size=0.7) for k in range(int(moment.data.y.max()) + 1)]
    below, above = (
        Points.at(places[own], markers, which=moment.data.y[own], rows=own, among=rows)
        for own in (np.flatnonzero(heights < 0), np.flatnonzero(heights >= 0))
    )
    corners = seen(xs[[0, -1, -1, 0]], ys[[0, 0, -1, -1]], np.zeros(4))
    marks += [
        below,
        Area(corners, Wash(MUTED, 0.22, msg("the flat cut, f(x) = 0")), see_through=True),
        Segments(np.hstack([corners, np.roll(corners, 1, axis=0)]), Stroke(MUTED, 1.5)),
        above,
    ]
    for name, (x, y) in (
        (plane.x.label, corners[:2].mean(axis=0)),
        (plane.y.label, corners[1:3].mean(axis=0)),
    ):
        marks.append(Label(x, y, name or "", MUTED, (0, -1), "quiet"))
    return Plot(Axis(None, -1.45, 1.45), Axis(None, -1.2, 1.2), marks, has_axes=False)
