"""The companions of PCA."""

from collections.abc import Sequence

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg, number
from algorithms.core.preparation import MAX_CLASSES
from algorithms.features.pca.finer import (
    AngleTried,
    AxisStep,
    EntryMeasured,
    MeanTaken,
    PointProjected,
    shown_mean,
)
from algorithms.features.pca.state import PCAState, clean
from algorithms.features.pca.steps import Laid, Measured, Projected, fine_percent
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Curve,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Stroke,
    Wash,
)
from visualiser.views.pca.own_axis import own_angle, turned_to, turning_component
from visualiser.views.pca.stage import OPPOSED, POINT_INK, TOGETHER
from visualiser.views.shared.charts import current, level, upright
from visualiser.views.shared.rows import group_key, group_marker
from visualiser.views.shared.view import Moment

MOST_BARS = 30
# A table is cut to this many columns, around the one that the step is about.
MOST_COLUMNS = 30


def this_step(moment: Moment) -> Figure:
    step = moment.step
    if isinstance(step, Measured | EntryMeasured):
        return covariances(moment)
    if moment.state.covariance is None:
        return _means(moment)
    is_turning = isinstance(step, AxisStep) and not isinstance(step, Projected | PointProjected)
    component = turning_component(moment)
    if component is not None and (is_turning or own_angle(moment) is not None):
        return _variance_by_angle(moment, component)
    return weights(moment) if is_turning else new_features(moment)


def _means(moment: Moment) -> Figure:
    data, step = moment.data, moment.step
    lowest, highest = data.remember("ends", None, lambda: (data.X.min(axis=0), data.X.max(axis=0)))
    means = None if moment.state.mean is None else shown_mean(moment.state)

    def line(feature: int) -> list[Text | Cell]:
        is_due = isinstance(step, MeanTaken) and feature > step.feature
        mean = "?" if means is None or is_due else number(means[feature])
        return [data.features[feature], number(lowest[feature]), number(highest[feature]), mean]

    headers = (msg("feature"), msg("lowest"), msg("highest"), msg("mean"))
    return Sheet(headers, len(lowest), line, step.feature if isinstance(step, MeanTaken) else None)


def _signed(value: float, share: float) -> Cell:
    return Cell(number(value), wash=Wash(TOGETHER if value > 0 else OPPOSED, 0.35 * abs(share)))


def _window(count: int, around: int) -> range:
    return range(max(0, around + 1 - MOST_COLUMNS), count)[:MOST_COLUMNS]


def covariances(moment: Moment) -> Figure:
    state: PCAState = moment.state
    if state.covariance is None:
        return Prose([msg("The covariances are measured once the points are centred.")])
    step, names, largest = moment.step, moment.data.features, state.matrix.variances.max() or 1
    here = (step.second, step.first) if isinstance(step, EntryMeasured) else None
    columns = _window(len(names), here[1] if here else 0)

    def cell(entry: tuple[int, int], value: float) -> Cell:
        if entry == here:
            return Cell(number(value), ACCENT, wash=Wash(ACCENT, 0.2))
        return Cell("?", MUTED) if here and entry > here else _signed(value, value / largest)

    def line(feature: int) -> list[Text | Cell]:
        values = state.matrix.of(feature)
        entries = [(max(feature, other), min(feature, other)) for other in columns]
        return [labels[feature], *map(cell, entries, values[columns], strict=True)]

    # Numbers head the columns where names would not fit.
    is_wide = len(names) > 2
    labels = [f"{k + 1} {name}" if is_wide else name for k, name in enumerate(names)]
    return Sheet(
        ("", *(str(k + 1) if is_wide else names[k] for k in columns)),
        len(names),
        line,
        here[0] if here and is_wide else None,
        title=msg("The covariance matrix, C"),
        hint=msg("Variances are on the diagonal."),
    )


def _variance_by_angle(moment: Moment, component: int) -> Figure:
    state: PCAState = moment.state
    step, turn, own = moment.step, state.turn(component), own_angle(moment)
    best = float(state.every.variances[component])
    is_searching = isinstance(step, Laid | AngleTried) and own is None
    angle = own if own is not None else step.angle if isinstance(step, AxisStep) else 0
    angles = np.linspace(0, angle if is_searching else 180, 61)
    marks: list[Mark] = [Curve(angles, state.matrix.along(turn.axis(angles)), Stroke(INK))]
    if not is_searching:
        marks.append(level(best, Stroke(MUTED, 1.2, dashed=True, label=msg("the most possible"))))
    hint = msg("Drag sideways to turn the axis.")
    whose = msg("the axis") if own is None else msg("your axis")
    marks += [
        upright(angle, Stroke(ACCENT, 1.5, label=whose)),
        *current(angle, float(state.matrix.along(turn.axis(angle)))),
        Handle(
            np.array([[angle, -np.inf], [angle, np.inf]]),
            lambda x, y: turned_to(moment, min(max(x, 0), 179.9)),
            hint,
            "x",
            moment.position.address,
        ),
    ]
    ticks = [(float(degrees), f"{degrees}°") for degrees in range(0, 181, 45)]
    x = Axis(msg("angle of the axis"), -6, 186, ticks)
    return Plot(x, Axis.up_to(msg("variance"), best, 0.25), marks, legend_room=2)


def scree(moment: Moment) -> Figure:
    state: PCAState = moment.state
    count, step = min(moment.data.X.shape), moment.step
    x = Axis(msg("component"), 0.4, count + 0.6, whole=True)
    y = Axis(msg("% of variance"), 0, 118, [(float(k), str(k)) for k in (0, 50, 100)])
    if not state.found:
        note = Label((1 + count) / 2, 55, msg("No component yet."), MUTED, (0, 0), "quiet")
        return Plot(x, y, [note], legend_room=3)
    is_over = not isinstance(step, AxisStep)
    shares = 100 * state.every.variance_shares[: None if is_over else state.found]
    places, kept = np.arange(1.0, len(shares) + 1), state.found
    edges = np.column_stack([places - 0.35, 0 * places, places + 0.35, shares])
    settled = min(step.component, kept) if isinstance(step, AxisStep) else kept
    sums = np.cumsum(shares)
    marks: list[Mark] = [
        Boxes(edges[:settled], Wash(MUTED, 0.8, msg("kept"))),
        Boxes(edges[settled:kept], Wash(ACCENT, 1, msg("this one"))),
        Boxes(edges[kept:], Wash(FAINT, 0.5, msg("dropped"))),
        Curve(places, sums, Stroke(INK, 1.5, label=msg("running total"))),
        Label(kept, sums[kept - 1], fine_percent(sums[kept - 1] / 100), INK),
    ]
    if count <= MOST_BARS:
        marks.append(Points(places, sums, [Marker(INK, size=0.5)], among=150))
    return Plot(x, y, marks, legend_room=3)


def weights(moment: Moment) -> Figure:
    state: PCAState = moment.state
    if not state.found:
        return Prose([msg("Each component will be a weighted mix of the features.")])
    columns, names = _window(state.found, state.found - 1), moment.data.features
    axes = clean(state.every.axes[columns])
    return Sheet(
        (msg("weight of"), *(f"PC{k + 1}" for k in columns)),
        len(names),
        lambda feature: [names[feature], *(_signed(own, own) for own in axes[:, feature])],
        hint=msg("Each component is this mix of the features."),
    )


def _known_classes(moment: Moment) -> tuple[Sequence[Text], Ints]:
    """Of the table's target, if it has classes. PCA never sees them."""
    table, data = moment.table, moment.data
    nothing: tuple[Sequence[Text], Ints] = (), np.zeros(len(data.points), dtype=np.intp)
    if table.task != "classification" or table.target in (None, *data.features):
        return nothing
    column = table.column(str(table.target))
    codes, which = np.unique(column.values[data.source_rows], return_inverse=True)
    if len(codes) > MAX_CLASSES or np.isnan(codes).any():
        return nothing
    if column.is_text:
        return [str(column.categories[int(code)]) for code in codes], which
    return [msg("class {label}", label=number(code, 15)) for code in codes], which


def new_features(moment: Moment) -> Figure:
    """The first two, or the first and the newest. One alone is drawn with a line for each class."""
    state: PCAState = moment.state
    if not state.projected:
        return Prose([msg("The points get a new feature each time they are projected.")])
    data, step, every = moment.data, moment.step, state.every
    names, classes = data.remember("pca classes", None, lambda: _known_classes(moment))
    newest = state.projected - 1 if isinstance(step, Projected | PointProjected) else 1
    second = min(newest, state.projected - 1)

    def column(component: int, slot: str) -> tuple[Floats, Axis]:
        def make() -> tuple[Floats, Axis]:
            values = (data.points - every.mean) @ every.axes[component]
            share = fine_percent(every.variance_shares[component])
            label = msg("PC{k} ({share})", k=str(component + 1), share=share)
            return values, Axis.around(label, values, 0.1)

        return data.remember(f"pca {slot}", component, make)

    xs, x = column(0, "across")
    if second:
        ys, y = column(second, "up")
    else:
        ys = data.remember("pca lines", None, lambda: -classes.astype(np.float64))
        y = Axis(None, -max(len(names), 1), 1, ticks=())
    kinds = [group_marker(k) for k in range(len(names))] or [Marker(POINT_INK)]
    markers = [*kinds, *(Marker(own.ink, own.shape, "hollow") for own in kinds)]
    is_test = np.arange(len(xs)) >= data.train_rows
    marks: list[Mark] = [
        Points(xs, ys, markers, classes + len(kinds) * is_test, rows=True, among=3 * len(xs)),
        group_key(names, len(names)),
        Key([Marker(MUTED, style="hollow", label=msg("test row"))] * bool(data.test_rows)),
    ]
    if isinstance(step, PointProjected):
        ring = Marker(ACCENT, style="thick ring", size=1.6, label=msg("this point"))
        marks.append(Points(xs[[step.row]], ys[[step.row]], [ring], among=150))
    hint = msg("PCA never saw the classes.") if names else None
    return Plot(x, y, marks, equal=bool(second), hint=hint)
