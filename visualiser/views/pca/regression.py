"""The first principal component beside the regression line, for data with two features."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import msg
from algorithms.features.pca.state import PCAState, clean
from visualiser.figures.figure import Figure, Plot, Prose
from visualiser.figures.marks import ACCENT, Mark, Marker, Points, Segments, Stroke
from visualiser.views.pca.stage import MOST_LINES, POINT_INK, line_along
from visualiser.views.shared.view import Moment

REGRESSION_INK = 1


def has_two_features(moment: Moment) -> bool:
    return len(moment.data.features) == 2


def against_regression(moment: Moment) -> Figure:
    state: PCAState = moment.state
    plane, places = moment.plane, moment.plane.project(moment.data.X)
    if state.mean is None:
        return Prose([msg("Both lines pass through the mean, which is not known yet.")])
    if not np.ptp(places[:, 0]):
        return Prose(
            [msg("{name} never varies, so nothing can be regressed on it.", name=plane.x.label)]
        )
    centre = plane.project(state.mean)
    offsets = places - centre
    slope = float(offsets[:, 0] @ offsets[:, 1] / (offsets[:, 0] @ offsets[:, 0]))

    def fit(direction: Floats, feet: Floats, stroke: Stroke) -> list[Mark]:
        line = Segments(line_along(moment, direction @ plane.directions).reshape(1, 4), stroke)
        misses = Segments(np.hstack([places, centre + feet]), Stroke(stroke.ink, 1.5, dashed=True))
        return [line, misses] if len(places) <= MOST_LINES else [line]

    rise = np.array([1, slope])
    label = msg("regression: slope {slope}", slope=slope)
    marks = fit(rise, np.outer(offsets[:, 0], rise), Stroke(REGRESSION_INK, label=label))
    if state.found:
        axis = clean(plane.directions @ state.every.axes[0])
        label = msg("PC1: slope {slope}", slope=axis[1] / axis[0] if axis[0] else np.inf)
        marks += fit(axis, np.outer(offsets @ axis, axis), Stroke(ACCENT, label=label))
    rows = np.arange(len(places))
    marks.append(Points.at(places, [Marker(POINT_INK)], rows=rows, among=max(len(rows), 150)))
    return Plot(plane.x, plane.y, marks, equal=True, legend_room=2)
