"""What any fitted model predicts, drawn on the axes of the data that it was given a part of."""

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg
from algorithms.core.run import Run
from algorithms.validation.cross_validation.ending import Refitted
from algorithms.validation.cross_validation.state import class_places
from visualiser.figures.figure import Plot
from visualiser.figures.marks import INK, MUTED, Curve, Field, Mark, Shading, Stroke, Wash
from visualiser.views.shared.rows import RAMP, by_truth, mistakes, shades
from visualiser.views.shared.view import Moment

CURVE_POINTS = 500


def predictions(moment: Moment, run: Run) -> list[Mark]:
    """The model may have units of its own: those of the rows that it was fitted to."""
    data, plane, model = moment.data, moment.plane, run[-1].state
    if data.categories or data.in_units_of(run.data, plane.origin[None]) is None:
        return []

    def predict(places: Floats) -> Floats:
        points = plane.origin + places @ plane.directions
        points[:, list(plane.axes)] = plane.read(places)[:, : len(plane.axes)]
        return np.asarray(model.predict(data.in_units_of(run.data, points)))

    if plane.is_flat and data.task == "regression":
        xs = np.linspace(plane.x.low, plane.x.high, CURVE_POINTS)
        heights = predict(np.column_stack([xs, xs]))
        return [Curve(xs, heights, Stroke(INK, 3, label=msg("prediction")))]

    def inks(xs: Floats, ys: Floats) -> Ints:
        said = predict(np.column_stack([np.tile(xs, len(ys)), ys.repeat(len(xs))]))
        if data.task == "regression":
            return shades(said, data).reshape(len(ys), len(xs))
        return class_places(data, run.data)[said.astype(np.intp)].reshape(len(ys), len(xs))

    def shade(xs: Floats, ys: Floats) -> Shading:
        # Many steps in a row show one model, and a large one is slow to ask.
        key = run, plane, xs.tobytes(), ys.tobytes()
        which = data.remember("predictions", key, lambda: inks(xs, ys))
        return Shading(RAMP if data.task == "regression" else range(len(data.classes)), which, 0.7)

    return [Field(shade, explained=[Wash(MUTED, label=msg("predicted"))])]


def legend_room(moment: Moment) -> int:
    return min(len(moment.data.classes) or 3, 10) + 4 + bool(moment.data.test_rows)


def refitted_stage(moment: Moment) -> Plot:
    """The test rows are marked right or wrong only once they have been used."""
    marks = predictions(moment, moment.state.refitted)
    marks += [] if isinstance(moment.step, Refitted) else mistakes(moment, moment.state)
    return moment.plot([*marks, *by_truth(moment)], legend_room=legend_room(moment))
