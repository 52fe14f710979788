"""The data itself, with the boundary that the threshold draws through the model's scores."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.confusion import positive_class
from algorithms.core.messages import msg
from algorithms.validation.metrics.ranking import opinions
from algorithms.validation.metrics.state import MetricsState
from visualiser.figures.figure import Plot
from visualiser.figures.marks import INK, MUTED, Field, Mark, Shading, Stroke, Wash
from visualiser.views.shared.rows import by_truth
from visualiser.views.shared.view import Moment


def model_plane(moment: Moment) -> Plot:
    has_field = moment.state.can_predict and not moment.data.categories
    marks: list[Mark] = [_field(moment)] if has_field else []
    return moment.plot([*marks, *by_truth(moment)], legend_room=5)


def small_plane(moment: Moment) -> Plot:
    return replace(model_plane(moment), is_plane=False, legend_room=0)


def _field(moment: Moment) -> Field:
    state: MetricsState = moment.state
    data, plane, ink = moment.data, moment.plane, positive_class(moment.data)
    boundary = Stroke(INK, 2.5, label=msg("score = {t}", t=state.cut))

    def scores_on(xs: Floats, ys: Floats) -> Floats:
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        points = plane.origin + places @ plane.directions
        points[:, list(plane.axes)] = plane.read(places)[:, : len(plane.axes)]
        return opinions(state.ranking.model, points)[0].reshape(len(ys), len(xs))

    def shade(xs: Floats, ys: Floats) -> Shading:
        # The scores stay while the threshold moves.
        key = (state.ranking, xs.tobytes(), ys.tobytes())
        scores = data.remember(f"scores on {plane.axes}", key, lambda: scores_on(xs, ys))
        is_called = scores >= state.cut
        contours = [(scores, state.cut, boundary)]
        return Shading((MUTED, ink), is_called.astype(np.intp), 0.9 * is_called, contours)

    return Field(shade, explained=[Wash(ink, 0.18, msg("called positive")), boundary])
