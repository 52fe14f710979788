"""The points, their mean, and the axes through it."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from algorithms.features.pca.finer import AxisStep, EntryMeasured, MeanTaken, PointProjected
from algorithms.features.pca.state import PCAState
from algorithms.features.pca.steps import Centred, Measured, Projected, Stopped, fine_percent
from visualiser.figures.figure import Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Area,
    Boxes,
    Curve,
    Handle,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.pca.own_axis import (
    axis_offers,
    own_angle,
    pointed_at,
    turning_component,
    verdict,
)
from visualiser.views.shared.charts import level, spot, upright
from visualiser.views.shared.rows import dots, group_marker, now
from visualiser.views.shared.view import Moment

# With more rows than these, lines and then shadows would only be a smear.
MOST_LINES, MOST_SHADOWS = 600, 2_000
MOST_AXES = 4
TOGETHER, OPPOSED = 0, 1
POINT_INK = 0


def stage(moment: Moment) -> Plot:
    step, hint = moment.step, None
    if isinstance(step, Centred | MeanTaken):
        marks = _centring(moment)
    elif isinstance(step, Measured):
        marks = [*_crosshair(moment), *_ellipse(moment), *_points(moment)]
    elif isinstance(step, EntryMeasured):
        marks = [*_crosshair(moment), *_products(moment, step)]
    elif (angle := own_angle(moment)) is not None:
        marks = _attempt(moment, angle)
    elif isinstance(step, AxisStep):
        marks = _turning(moment, step)
    else:
        marks = _result(moment) if isinstance(step, Stopped) else _points(moment)
    if moment.state.mean is not None:
        ink = ACCENT if isinstance(step, Centred | MeanTaken) else INK
        marks.append(
            spot(*_centre(moment), Marker(ink, "plus", size=1.5, label=msg("mean")), "mean")
        )
    if turning_component(moment) is not None:
        hint = msg("Drag the axis to turn it.")
    plot = moment.plot(marks, equal=True, legend_room=8, hint=hint, offers=axis_offers(moment))
    if moment.plane.is_whole or not moment.plane.axes:
        return plot
    hidden = msg(
        "2 of {n} features. PCA uses them all, so right angles may look skewed.",
        n=len(moment.data.features),
    )
    return replace(plot, title=hidden)


def _centre(moment: Moment) -> tuple[float, float]:
    x, y = moment.plane.project(moment.state.mean)
    return x, y


def _places(moment: Moment) -> Floats:
    rows = moment.data.train_rows
    return np.column_stack([moment.plane.xs[:rows], moment.plane.ys[:rows]])


def _points(moment: Moment, is_faded: bool = False) -> list[Mark]:
    marker = Marker(POINT_INK, style="faded" if is_faded else "solid", label=msg("point"))
    return dots(moment, [marker], np.zeros(moment.data.train_rows, dtype=np.intp))


def _lines_to(moment: Moment, ends: Floats, stroke: Stroke, key: str | None = None) -> list[Mark]:
    """From each point to its end, or from all of them to one."""
    if moment.data.train_rows > MOST_LINES or moment.plane.is_flat:
        return []
    places = _places(moment)
    return [Segments(np.hstack([places, np.broadcast_to(ends, places.shape)]), stroke, key=key)]


def _crosshair(moment: Moment) -> list[Mark]:
    (x, y), stroke = _centre(moment), Stroke(MUTED, 1.2, dashed=True, label=msg("a feature's mean"))
    return [upright(x, stroke)] if moment.plane.is_flat else [upright(x, stroke), level(y, stroke)]


def _offsets_in(moment: Moment, feature: int) -> list[Mark]:
    plane, stroke = (
        moment.plane,
        Stroke(ACCENT, 1.3, opacity=0.6, label=msg("offset from the mean")),
    )
    if not plane.directions[:, feature].any() or moment.data.train_rows > MOST_LINES:
        return []
    offsets = moment.data.X[:, [feature]] - moment.state.mean[feature]
    return _lines_to(moment, _places(moment) - offsets * plane.directions[:, feature], stroke)


def _centring(moment: Moment) -> list[Mark]:
    if isinstance(moment.step, MeanTaken):
        offsets = _offsets_in(moment, moment.step.feature)
    else:
        stroke = Stroke(ACCENT, 1.1, opacity=0.45, label=msg("offset from the mean"))
        offsets = _lines_to(moment, np.array(_centre(moment)), stroke)
    return [*_crosshair(moment), *offsets, *_points(moment)]


def _ellipse(moment: Moment) -> list[Mark]:
    """The covariances of the two directions on show, as a shape."""
    _, spreads, axes = np.linalg.svd(moment.state.matrix.root @ moment.plane.directions.T, False)
    angles = np.linspace(0, 2 * np.pi, 91)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])[:, : len(spreads)]
    outline = _centre(moment) + (spreads * circle) @ axes
    stroke = Stroke(ACCENT, 2.5, label=msg("1 standard deviation"))
    xs, ys = outline.T
    return [Area(outline, Wash(ACCENT, 0.07), see_through=True), Curve(xs, ys, stroke)]


def _products(moment: Moment, step: EntryMeasured) -> list[Mark]:
    if step.first == step.second:
        return [*_offsets_in(moment, step.first), *_points(moment)]
    first, second = step.offsets
    is_opposed, rows = first * second < 0, moment.data.train_rows
    markers = [
        Marker(TOGETHER, label=msg("adds to it")),
        Marker(OPPOSED, group_marker(OPPOSED).shape, label=msg("takes from it")),
    ]
    marks: list[Mark] = []
    if set(moment.plane.axes) == {step.first, step.second} and rows <= MOST_LINES:
        places, centre = _places(moment), np.array(_centre(moment))
        boxes = np.hstack([np.minimum(places, centre), np.maximum(places, centre)])
        strength = min(0.15, 0.5 / rows**0.5)
        marks = [
            Boxes(boxes[~is_opposed], Wash(TOGETHER, strength, msg("area: the product")), True),
            Boxes(boxes[is_opposed], Wash(OPPOSED, strength), True),
        ]
    return marks + dots(moment, markers, is_opposed.astype(np.intp))


def line_along(moment: Moment, axis: Floats) -> Floats:
    """Two places on the axis, beyond either edge of the stage."""
    plane = moment.plane
    seen = plane.directions @ axis
    far = 3 * max(plane.x.high - plane.x.low, plane.y.high - plane.y.low)
    seen *= far / length if (length := np.linalg.norm(seen)) > 1e-9 else 0
    return np.array([_centre(moment) - seen, _centre(moment) + seen])


def _arrow(moment: Moment, component: int, text: Text) -> list[Mark]:
    every, plane = moment.state.every, moment.plane
    shaft = np.sqrt(every.variances[component]) * plane.directions @ every.axes[component]
    tip, length = _centre(moment) + shaft, np.linalg.norm(shaft)
    if length <= 1e-3 * (plane.x.high - plane.x.low):
        return []
    ends = [[*_centre(moment), *tip]]
    if plane.is_flat:
        wide = np.array([0.0, 0.04])
        back = shaft / length * 0.02 * (plane.x.high - plane.x.low)
    else:
        size = 0.022 * max(plane.x.high - plane.x.low, plane.y.high - plane.y.low)
        back = shaft / length * min(size, length / 2)
        wide = back[::-1] * (0.55, -0.55)
    ends += [[*(tip - back + side * wide), *tip] for side in (1, -1)]
    stroke = Stroke(INK, 3.5, label=msg("1 standard deviation"))
    across, up = np.sign(np.round(shaft / length)).astype(int).tolist()
    return [
        Segments(np.array(ends), stroke, key=f"arrow {component}"),
        Label(tip[0], tip[1], text, INK, (0, 1) if not up else (across, up), clearance=16),
    ]


def _earlier(moment: Moment, count: int) -> list[Mark]:
    every, stroke = moment.state.every, Stroke(INK, 1.5, dashed=True, label=msg("earlier axis"))
    lines = [line_along(moment, axis).ravel() for axis in every.axes[:count][-MOST_AXES:]]
    return [Segments(np.reshape(lines, (-1, 4)), stroke)]


def _shadows(moment: Moment, axis: Floats, upto: int | None = None) -> list[Mark]:
    """Of the rows before `upto`."""
    data, seen = moment.data, moment.plane.directions @ axis
    along = data.X[:upto] @ axis - moment.state.mean @ axis
    if data.train_rows > MOST_SHADOWS:
        ends = _centre(moment) + np.outer([along.min(), along.max()], seen)
        stroke = Stroke(ACCENT, 9, opacity=0.6, label=msg("where the shadows fall"))
        return [Segments(ends.reshape(1, 4), stroke, key="shadows")]
    places = _centre(moment) + np.outer(along, seen)
    drop = Stroke(MUTED, 1, opacity=0.55, label=msg("straight to the axis"))
    marker = Marker(ACCENT, size=0.65, label=msg("its shadow"))
    among = len(data.points)
    return [
        *(_lines_to(moment, places, drop, "drops") if upto is None else []),
        Points.at(places, [marker], among=among, key="shadows" if upto is None else None),
    ]


def _axis(moment: Moment, axis: Floats, label: Text) -> list[Mark]:
    line = line_along(moment, axis)
    marks: list[Mark] = [Segments(line.reshape(1, 4), Stroke(ACCENT, 2, label=label), key="axis")]
    return marks + _handle(moment, line)


def _handle(moment: Moment, line: Floats) -> list[Mark]:
    if turning_component(moment) is None or np.array_equal(*line):
        return []
    hint = msg("Drag to turn the axis, and see its variance against the best.")
    return [Handle(line, partial(pointed_at, moment), hint, address=moment.position.address)]


def _turning(moment: Moment, step: AxisStep) -> list[Mark]:
    is_projecting, axis = isinstance(step, Projected | PointProjected), step.axis
    name = step.state.every.names[step.component]
    marks = [
        *_earlier(moment, step.component),
        *_points(moment, is_faded=is_projecting),
        *_axis(moment, axis, name if step.state.found > step.component else msg("the axis")),
        *_shadows(moment, axis, step.row + 1 if isinstance(step, PointProjected) else None),
    ]
    if not is_projecting:
        text = msg("variance {variance}", variance=step.variance)
        return [*marks, Label(-np.inf, np.inf, text, ACCENT, (1, -1), "pill")]
    if isinstance(step, PointProjected):
        shadow = _centre(moment) + step.coordinate * moment.plane.directions @ axis
        drop = np.hstack([moment.plane.at([step.row]), shadow[None]])
        marks += [
            Segments(drop, Stroke(ACCENT, 2.5, dashed=True, label=msg("straight to the axis"))),
            now(moment, [step.row], msg("this point")),
            Label(shadow[0], shadow[1], number(step.coordinate), ACCENT, (1, -1), "pill"),
        ]
    return marks + _arrow(moment, step.component, name)


def _attempt(moment: Moment, angle: float) -> list[Mark]:
    state: PCAState = moment.state
    component = turning_component(moment) or 0
    axis = state.turn(component).axis(angle)
    marks = _earlier(moment, component)
    if isinstance(moment.step, AxisStep) and state.found <= component:
        theirs, label = moment.step.axis, msg("the run's axis")
    else:
        theirs, label = state.every.axes[component], msg("the best axis")
    return [
        *marks,
        Segments(line_along(moment, theirs).reshape(1, 4), Stroke(INK, 2, label=label)),
        *_points(moment),
        *_axis(moment, axis, msg("your axis")),
        *_shadows(moment, axis),
        Label(-np.inf, np.inf, verdict(moment, angle), ACCENT, (1, -1), "pill"),
    ]


def _result(moment: Moment) -> list[Mark]:
    state: PCAState = moment.state
    data, line = moment.data, line_along(moment, state.every.axes[0])
    marks: list[Mark] = [Segments(line.reshape(1, 4), Stroke(FAINT, 1.5, label=msg("axis of PC1")))]
    if state.projected < len(state.every.axes) and data.train_rows <= MOST_SHADOWS:
        rebuilt = moment.plane.project(state.rebuilt(state.transform(data.X)))
        marker = Marker(ACCENT, size=0.65, label=msg("as it is kept"))
        marks += _lines_to(moment, rebuilt, Stroke(MUTED, 1, opacity=0.55, label=msg("lost")))
        marks += _points(moment, is_faded=True)
        marks.append(Points.at(rebuilt, [marker], among=len(data.points), key="shadows"))
    else:
        marks += _points(moment)
    for component, name in enumerate(state.new_columns[:MOST_AXES]):
        share = fine_percent(state.every.variance_shares[component])
        marks += _arrow(moment, component, msg("{name}: {share}", name=name, share=share))
    return marks + _handle(moment, line)
