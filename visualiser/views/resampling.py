"""Resampling: rows that fade or swell, and the tree's boundary before and after."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg
from algorithms.features.pca.steps import fine_percent
from algorithms.features.resampling.state import Fit, ResamplingState, class_sizes
from algorithms.features.resampling.steps import Counted, Drawing, Fitted, Resampled, RowDrawn
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    WRONG,
    Field,
    Key,
    Mark,
    Marker,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import bars
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import MODEL_SCORES
from visualiser.views.shared.regions import Regions, regions_of
from visualiser.views.shared.rows import by_truth, is_crowd, now, rings
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.tree.stage import predictions

MOST_RINGED = 300


def _regions(moment: Moment, fit: Fit) -> Regions:
    return regions_of([fit.tree.shape[0]], moment.plane)


def _sides(boxes: Floats) -> Floats:
    """Each box's four sides as segments, but for those that lie at infinity."""
    sides = boxes[:, [[0, 1, 2, 1], [0, 3, 2, 3], [0, 1, 0, 3], [2, 1, 2, 3]]].reshape(-1, 4)
    is_endless = np.isinf(sides[:, :2]) & (sides[:, :2] == sides[:, 2:])
    return np.asarray(sides[~is_endless.any(axis=1)])


def _boundaries(moment: Moment, state: ResamplingState) -> list[Mark]:
    first, last = state.fits[0], state.fits[-1]
    ink = ACCENT if isinstance(moment.step, Fitted) else INK
    border = Stroke(ink, 3, label=msg("boundary") if last is first else msg("boundary, after"))
    marks = [
        replace(mark, border=border) if isinstance(mark, Field) else mark
        for mark in predictions(moment, last.tree, _regions(moment, last))
    ]
    if last is not first:
        regions, leaves = _regions(moment, first), first.tree.leaves
        rare = leaves[regions.in_slice[leaves] & (first.tree.answers[leaves] == state.rare)]
        name = msg("{rare}, before", rare=state.data.class_name(state.rare))
        marks.append(Segments(_sides(regions.edges[rare]), Stroke(MUTED, 2, True, label=name)))
    return marks


def _rows(moment: Moment, state: ResamplingState) -> list[Mark]:
    data, weights = moment.data, state.weights
    if not len(state.drawn):
        return by_truth(moment)
    if state.method == "down":
        kept = np.pad(weights > 0, (0, data.test_rows), constant_values=True)
        return [*by_truth(moment, kept), Key([Marker(MUTED, style="faded", label=msg("dropped"))])]
    # A row that is used once keeps its usual size, and one that is used ten times has the largest.
    sizes = np.where(weights > 1, np.minimum(0.55 + 0.05 * weights, 1), 0.3)
    larger = [Marker(MUTED, size=1.35, label=msg("larger: repeated"))] * (not is_crowd(data))
    return [*by_truth(moment, sizes=sizes), Key(larger)]


def stage(moment: Moment) -> Plot:
    state: ResamplingState = moment.state
    data, step = moment.data, moment.step
    marks = _boundaries(moment, state) if state.fits and moment.plane.axes else []
    marks += _rows(moment, state)
    is_rare, ringed, name = data.targets == state.rare, np.empty(0, dtype=np.intp), None
    if isinstance(step, RowDrawn):
        ringed, name = np.array([step.row]), msg("this row")
    elif isinstance(step, Resampled):
        is_down = state.method == "down"
        is_marked = state.weights > (0 if is_down else 1)
        ringed = np.flatnonzero((data.y == step.group) & is_marked)
        name = msg("kept") if is_down else msg("repeated")
    elif isinstance(step, Counted):
        ringed, name = np.flatnonzero(is_rare[: data.train_rows]), msg("the rare class")
    elif state.fits and not isinstance(step, Drawing):
        is_judged = (np.arange(len(is_rare)) >= data.train_rows) == state.is_tested
        missed = np.flatnonzero(is_rare & is_judged & (state.fits[-1].predicted != state.rare))
        marker = Marker(WRONG, "square", "ring", 1.7, label=msg("rare row, missed"))
        marks += [rings(moment, missed, marker)] if len(missed) <= MOST_RINGED else []
    if name and len(ringed) <= MOST_RINGED:
        marks.append(now(moment, ringed, name, 2.3 if state.method == "up" else 1.9))
    return moment.plot(marks, legend_room=min(len(data.classes), 10) + 7)


def classes(moment: Moment) -> Figure:
    state: ResamplingState = moment.state
    data, groups, first = moment.data, range(moment.data.class_count), class_sizes(moment.data)
    axis = Axis(msg("training rows"), 0, 1.2 * first.max(), whole=True)
    plot = bars([data.class_name(k) for k in groups], state.sizes.tolist(), groups, axis)
    ends = np.array([(size, -k - 0.4, size, -k + 0.4) for k, size in enumerate(first)])
    at_first = Segments(ends[state.sizes != first], Stroke(INK, 2, True, label=msg("at first")))
    return replace(plot, marks=[*plot.marks, at_first], legend_room=1)


def recall(moment: Moment) -> Figure:
    state: ResamplingState = moment.state
    if not state.fits:
        return Prose([msg("Recall is the share of the rare rows that a model finds.")])
    found = [state.confusion(fit) for fit in state.fits]
    wash = Wash(ACCENT, 0.2) if isinstance(moment.step, Fitted) else None

    def line(name: Text, values: list[str]) -> list[Text | Cell]:
        return [name, *values[:-1], Cell(values[-1], wash=wash), *[""] * (2 - len(values))]

    lines = [
        line(msg("Recall"), [fine_percent(own.recall) for own in found]),
        line(msg("Precision"), [fine_percent(own.precision) for own in found]),
        line(msg("Missed"), [f"{own.fn:,}" for own in found]),
        line(msg("False alarms"), [f"{own.fp:,}" for own in found]),
    ]
    rare = moment.data.class_name(state.rare)
    title = msg("Finding {rare} (training only)", rare=rare)
    if state.is_tested:
        title = msg("Finding {rare} in the test rows", rare=rare)
    return Sheet.of(("", msg("before"), msg("after")), lines, title)


VIEW = View(
    stage,
    (
        Companion(msg("Classes"), classes, "upper"),
        WHY,
        Companion(msg("Recall"), recall),
        MODEL_SCORES,
    ),
)
