"""The score of the finished run, across the whole range of the slider last touched."""

from collections.abc import Generator
from functools import partial

import numpy as np

from algorithms.core.algorithm import Algorithm
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Text, msg, number
from algorithms.core.parameters import Integer, Real, Values
from algorithms.core.run import Run
from algorithms.core.scores import (
    SILHOUETTE_ROWS,
    inertia,
    mean_silhouette,
    prediction_scores,
    silhouettes,
)
from algorithms.core.step import ModelState
from algorithms.validation.cross_validation.state import JudgingState
from visualiser.figures.figure import Axis, Figure, Plot
from visualiser.figures.marks import ACCENT, INK, WRONG, Curve, Mark, Marker, Points, Stroke
from visualiser.scenes.wrapped import model_of, values_with
from visualiser.views.shared.charts import highest, upright
from visualiser.views.shared.view import Companion, Moment

STOPS = 13
_NAMES = {
    "accuracy": msg("accuracy"),
    "mse": msg("mean squared error"),
    "silhouette": msg("mean silhouette"),
    "inertia": msg("inertia"),
}


def _measures(data: Dataset) -> list[str]:
    if data.task is not None:
        return ["accuracy" if data.task == "classification" else "mse"]
    return ["silhouette"] * (data.train_rows <= SILHOUETTE_ROWS) + ["inertia"]


def _score(
    algorithm: Algorithm, data: Dataset, values: Values, measure: str
) -> Generator[None, None, tuple[float, float]]:
    """On the training rows and the test rows."""
    try:
        run = yield from Run(algorithm, data, algorithm.settle(data, values)).record()
    except InputError:
        return np.nan, np.nan
    state = run[-1].state
    if isinstance(state, ModelState):
        found = prediction_scores(state)
        return found["train"][measure], found["test"][measure] if "test" in found else np.nan
    if measure == "inertia":
        return inertia(data.X, state.labels), np.nan
    return mean_silhouette((yield from silhouettes(data.X, state.labels))), np.nan


def _slider(moment: Moment, run: Run) -> tuple[str, Real, Values]:
    """Its name in the scene, and the values that it stands among: a wrapped model has its own."""
    working = [
        (prefix + own.name, own, owner.parameters)
        for prefix, owner in filter(None, [("", run), model_of(run)])
        for own in owner.algorithm.parameters
        if isinstance(own, Real) and own.idle(owner.parameters, run.data) is None
    ]
    return next((found for found in working if found[0] == moment.touched), working[0])


def sweep_chart(moment: Moment) -> Figure:
    run = moment.position.chain[0].run
    (path, slider, among), data, measures = _slider(moment, run), run.data, _measures(run.data)
    measure = measures[min(moment.choice, len(measures) - 1)]
    stops = slider.stops(data, STOPS)
    stops = np.unique(stops.round().astype(int)) if isinstance(slider, Integer) else stops
    apart = data.remember("twin", None, data.twin)
    found = []
    for stop in stops.tolist():
        values = values_with(run.parameters, path, stop)
        work = partial(_score, run.algorithm, apart, values, measure)
        found.append(moment.later((apart, run.algorithm, measure, *values.items()), work))
    train, test = np.array([scores or (np.nan, np.nan) for scores in found]).T

    def place(values: Floats) -> Floats:
        return np.log10(values) if slider.log else values

    xs, name = place(stops), msg("training rows") if data.test_rows else msg("training only")
    marks = _series(xs, train, Stroke(INK, label=name), Marker(INK, size=0.6))
    if data.task and data.test_rows:
        hollow = Marker(WRONG, style="hollow", size=0.7)
        marks += _series(xs, test, Stroke(WRONG, dashed=True, label=msg("test rows")), hollow)
    value = among[slider.name]
    if isinstance(value, str) and slider.stands_for:
        value = slider.stands_for(among, data)
    if isinstance(value, int | float) and stops[0] <= value <= stops[-1]:
        marks.append(upright(float(place(np.array(value))), Stroke(ACCENT, label=msg("now"))))

    around, both = Axis.around(slider.name, xs), np.concatenate([train, test])
    ticks = [(float(k), number(10.0**k)) for k in range(-12, 13)] if slider.log else None
    if slider.log and xs[-1] - xs[0] < 3:
        ticks = [(k + np.log10(m), number(m * 10.0**k)) for k in range(-12, 13) for m in (1, 3)]
    x = Axis(slider.name, around.low, around.high, ticks, isinstance(slider, Integer))
    y = Axis.up_to(_NAMES[measure], highest(both))
    if measure in ("accuracy", "silhouette"):
        y = Axis(_NAMES[measure], float(np.fmin.reduce(both, initial=0.5)) - 0.05, 1.03)
    waiting = found.count(None)
    hint = msg("{n} runs to go…", n=waiting) if waiting else msg("Move any slider to sweep it.")
    return Plot(x, y, marks, hint=hint)


def _series(xs: Floats, ys: Floats, stroke: Stroke, marker: Marker) -> list[Mark]:
    return [Curve(xs, ys, stroke), Points(xs, ys, [marker], among=150)]


def _choices(moment: Moment) -> list[Text]:
    measures = _measures(moment.position.chain[0].run.data)
    return [_NAMES[measure] for measure in measures] if len(measures) > 1 else []


def _may_see_test_rows(moment: Moment) -> bool:
    """Inside a cross-validation or a search, they are kept for the end."""
    return not isinstance(moment.position.chain[0].step.state, JudgingState)


SWEEP = Companion(
    msg("Sweep"),
    sweep_chart,
    when=lambda moment: _may_see_test_rows(moment) and not moment.hides_future,
    choices=_choices,
)
