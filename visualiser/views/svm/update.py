"""Inside one update: what each point asks for, each partner's promise, and the parabola."""

import numpy as np

from algorithms.core.arrays import Flags, Floats
from algorithms.core.messages import Text, msg
from algorithms.svm.finer import BiasSet, PairMoved, PartnerFound, WorstFound
from visualiser.figures.figure import Axis, Figure, Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Curve,
    Mark,
    Marker,
    Points,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import current, level
from visualiser.views.shared.view import Moment
from visualiser.views.svm.charts import bounds


def progress(moment: Moment) -> Figure:
    step, problem = moment.step, moment.state.problem
    match step:
        case WorstFound():
            now, name = step.before.multipliers, msg("still open")
            return _by_row(
                moment,
                step.before.requests,
                msg("bias asked for"),
                now.beta < problem.upper,
                name,
                step.move.first,
            )
        case PartnerFound() if not step.is_flat:
            gaps = np.maximum(step.before.multipliers.gaps, 0)
            gains = gaps**2 / (2 * problem.curvatures(step.move.first))
            name = msg("asks for less")
            return _by_row(moment, gains, msg("gain promised"), gaps > 0, name, step.move.second)
        case PairMoved() if not step.is_flat:
            return _parabola(step)
        case BiasSet():
            now, name = step.state.multipliers, msg("α between 0 and C")
            return _by_row(moment, step.state.requests, msg("bias asked for"), now.free, name, None)
    return bounds(moment)


def _by_row(
    moment: Moment, values: Floats, label: Text, counted: Flags, name: Text, winner: int | None
) -> Plot:
    rows = np.arange(len(values)) % moment.data.train_rows
    xs = moment.data.source_rows[rows].astype(np.float64)
    markers = [Marker(FAINT, size=0.5, label=msg("the others")), Marker(INK, size=0.65, label=name)]
    marks: list[Mark] = [Points(xs, values, markers, counted.astype(np.intp), rows=rows)]
    if winner is None:
        marks.append(level(moment.state.intercept, Stroke(ACCENT, 2.5, label=msg("the bias"))))
    else:
        marks += current(xs[winner], values[winner])
    x = Axis.counting(msg("row"), int(xs.min()), int(xs.max()))
    return Plot(x, Axis.around(label, values, 0.2), marks)


def _parabola(step: PairMoved) -> Plot:
    def gain(at: Floats) -> Floats:
        return np.asarray(step.gap * at - step.curvature * at**2 / 2)

    top = step.gap / step.curvature
    along = np.linspace(0, min(2 * top, 6 * step.room), 60)
    allowed = Wash(MUTED, 0.12, msg("allowed: 0 ≤ α ≤ C"))
    marks: list[Mark] = [
        Boxes(np.array([[0, -np.inf, min(step.room, 9 * top), np.inf]]), allowed),
        Curve(along, gain(along), Stroke(INK, 2.5, label=msg("gain"))),
        *current(step.move.step, float(gain(np.array(step.move.step))), side=(0, 1)),
    ]
    x = Axis.around(msg("size of the step, t"), along)
    return Plot(x, Axis.up_to(msg("gain in the dual"), float(gain(along).max()), 0.25), marks)
