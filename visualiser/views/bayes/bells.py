"""Gaussian naive Bayes: bells on the margins, the ellipses that they make, and a query to drag."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.bayes.judging import Asked, Multiplied, chance, from_log
from algorithms.bayes.likelihoods import Bells
from algorithms.bayes.state import BayesState, normalised
from algorithms.core.arrays import Floats
from algorithms.core.messages import msg
from visualiser.figures.figure import Axis, Figure, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Area,
    Curve,
    Field,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Shading,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import END, Scene
from visualiser.views.bayes.focus import class_in_focus, feature_in_focus
from visualiser.views.shared.charts import upright
from visualiser.views.shared.plane import feature_label
from visualiser.views.shared.rows import by_truth, group_marker, mistakes
from visualiser.views.shared.view import Moment

# The share of each axis that is kept for the other's bells.
MARGIN = 0.19
# In standard deviations from the mean: where a bell is traced, and where its ellipse runs.
ALONG, ELLIPSE = np.linspace(-4, 4, 49), 2
TURN = np.linspace(0, 2 * np.pi, 61)
MOST_BOUNDARIES = 6


def stage(moment: Moment) -> Plot:
    state: BayesState = moment.state
    plane, group = moment.plane, class_in_focus(moment)
    marks = [
        *_field(moment, state),
        *by_truth(moment, None if group is None else moment.data.targets == group),
        *_ellipses(moment, state),
        *(mistakes(moment, state) if state.is_normalised else ()),
    ]
    hint = msg("Drag the query, and its chances follow.") if state.working else None
    plot = moment.plot(marks, legend_room=min(state.data.class_count, 10) + 8, hint=hint)
    look = moment.scene.look
    if len(plane.axes) == 2 and look.limits is None and look.stage != "pairs":
        plot = replace(plot, x=_with_margin(plot.x), y=_with_margin(plot.y))
    margins = [mark for side in range(len(plane.axes)) for mark in _margin(moment, plot, side)]
    return replace(plot, marks=[*marks, *margins, *_query(moment, state)])


def _with_margin(axis: Axis) -> Axis:
    return replace(axis, low=axis.low - (axis.high - axis.low) * MARGIN / (1 - MARGIN))


def _bells(moment: Moment, feature: int) -> Bells:
    bells: Bells = moment.state.model.likelihoods[feature]
    return bells


def _point(state: BayesState) -> Floats:
    assert state.working is not None
    return np.array([fact.value for fact in state.working.case.facts])


def _traced(bells: Bells, group: int) -> tuple[Floats, Floats]:
    places = bells.means[group] + ALONG * bells.spreads[group]
    return places, np.exp(bells.logs(places)[group])


def _peak(bells: Bells) -> float:
    """Of the tallest bell, unless that is a spike that would flatten all the others."""
    peaks = np.exp(bells.logs(bells.means).diagonal())
    return float(min(peaks.max(), 8 * peaks.min()))


def _is_now(moment: Moment, feature: int, group: int) -> bool:
    return feature == feature_in_focus(moment) and class_in_focus(moment) in (None, group)


def _margin(moment: Moment, plot: Plot, side: int) -> list[Mark]:
    """The bells of the feature on one axis. With one feature, each stands on its class's line."""
    state: BayesState = moment.state
    feature, is_flat = moment.plane.axes[side], moment.plane.is_flat
    if not state.classes_learnt(feature):
        return []
    bells, across = _bells(moment, feature), (plot.y, plot.x)[side]
    tall, peak = 0.7 if is_flat else (across.high - across.low) * MARGIN * 0.95, _peak(bells)

    def placed(along: Floats, densities: Floats, group: int) -> Floats:
        out = (group if is_flat else across.low) + np.minimum(densities / peak, 1) * tall
        return np.column_stack([out, along] if side else [along, out])

    marks: list[Mark] = [Key([Stroke(MUTED, label=msg("bell: P(value | class)"))])]
    for group in range(state.classes_learnt(feature)):
        curve, is_now = placed(*_traced(bells, group), group), _is_now(moment, feature, group)
        marks.append(Area(curve, Wash(group, 0.3 if is_now else 0.1), see_through=True))
        marks.append(Curve(curve[:, 0], curve[:, 1], Stroke(group, 3 if is_now else 1.5)))
    step = moment.step
    if feature != feature_in_focus(moment):
        return marks
    if not isinstance(step, Multiplied):
        groups = [k for k in range(state.classes_learnt(feature)) if _is_now(moment, feature, k)]
        ends = [
            placed(bells.means[[k, k]], np.array([0, _traced(bells, k)[1].max()]), k)
            for k in groups
        ]
        mean = Stroke(ACCENT, 2.5, label=msg("mean"))
        return [*marks, Segments(np.reshape(ends, (-1, 4)), mean)]
    value, heights = np.array([step.fact.value]), np.exp(step.working.factors[state.used])
    read = np.vstack([placed(value, heights[[k]], k) for k in range(len(heights))])
    foot, query = placed(value, np.zeros(1), 0)[0], _place(moment, state)
    line = Stroke(ACCENT, 2.5, dashed=True, label=msg("read off the bells"))
    markers = [group_marker(k, "outlined", 1.1) for k in range(len(heights))]
    return [
        *marks,
        Segments(np.array([[*foot, *query]]), line),
        Points.at(read, markers, which=np.arange(len(heights))),
    ]


def _ellipses(moment: Moment, state: BayesState) -> list[Mark]:
    """Independent bells can't lean: along two features, an ellipse is always upright."""
    plane = moment.plane
    shown = plane.axes or tuple(range(len(state.data.features)))
    count = 0 if plane.is_flat else state.classes_learnt(max(shown))
    if not count:
        return []
    directions = plane.directions[:, shown]
    means = np.array([_bells(moment, k).means - plane.origin[k] for k in shown])
    spreads = np.array([_bells(moment, k).spreads for k in shown])
    marks: list[Mark] = [Key([Stroke(MUTED, 1.5, dashed=True, label=msg("2σ from the mean"))])]
    for group in range(count):
        turned, radii, _ = np.linalg.svd(directions * spreads[:, group], full_matrices=False)
        ring = (turned * radii * ELLIPSE) @ np.array([np.cos(TURN), np.sin(TURN)])
        xs, ys = ring + (directions @ means[:, group])[:, None]
        marks.append(Curve(xs, ys, Stroke(group, 2, dashed=True)))
    return marks


def _field(moment: Moment, state: BayesState) -> list[Mark]:
    plane, model = moment.plane, state.model
    if not state.is_normalised or not plane.axes:
        return []
    classes, boundary = len(model.sizes), Stroke(INK, 1.5, label=msg("boundary"))

    def shade(xs: Floats, ys: Floats) -> Shading:
        # The score is a sum over the features, so each axis is worked out just once.
        scores = np.log(model.priors)[:, None, None] + np.zeros((1, len(ys), 1))
        along = dict(zip(plane.axes, (xs[None, :], ys[:, None]), strict=False))
        for feature in sorted(range(len(plane.origin)), key=along.__contains__):
            values = along.get(feature, plane.origin[feature].reshape(1, 1))
            scores = scores + _bells(moment, feature).logs(values.ravel()).reshape(
                -1, *values.shape
            )
        sureness = (normalised(scores).max(axis=0) - 1 / classes) / (1 - 1 / classes)
        leads = [
            (scores[k] - np.delete(scores, k, axis=0).max(axis=0), 0.0, boundary)
            for k in range(classes - 1 if classes <= MOST_BOUNDARIES else 0)
        ]
        return Shading(range(classes), scores.argmax(axis=0), 0.8 * sureness.clip(0, 1), leads)

    explained = [Wash(MUTED, label=msg("predicted: stronger is surer"))]
    return [Field(shade, explained=[*explained, *[boundary] * (classes <= MOST_BOUNDARIES)])]


def _place(moment: Moment, state: BayesState) -> Floats:
    place = moment.plane.project(_point(state))
    return np.array([place[0], len(state.data.classes) - 0.25]) if moment.plane.is_flat else place


def _query(moment: Moment, state: BayesState) -> list[Mark]:
    if state.working is None:
        return []
    place, step = _place(moment, state), moment.step
    marker = Marker(ACCENT, style="outlined", size=1.9, text="?", label=msg("query"))
    keeps_place = None if moment.position.is_last else moment.position.address
    marks: list[Mark] = [
        Points.at(place[None], [marker]),
        Handle(
            place[None],
            partial(_dragged, moment, _point(state)),
            msg("Drag the query."),
            "x" if moment.plane.is_flat else "both",
            keeps_place or END,
        ),
    ]
    if not isinstance(step, Asked):
        leader = state.working.leader(state.used)
        share = chance(state.working.beliefs[state.used, leader])
        said = msg("{name}: {share}", name=state.data.class_name(leader), share=share)
        marks.append(Label(place[0], place[1], said, ACCENT, (1, 1), "pill", clearance=11))
    return marks


def _dragged(moment: Moment, point: Floats, x: float, y: float) -> Scene:
    plane = moment.plane
    moved = point + (np.array([x, y]) - plane.project(point)) @ plane.directions
    return moment.scene.with_parameter("query", moved)


def chart(moment: Moment) -> Figure:
    """One feature's bells with their heights, also for a feature that isn't on the stage."""
    state: BayesState = moment.state
    data, feature = moment.data, feature_in_focus(moment)
    if feature is None:
        feature = (moment.plane.axes or (0,))[0]
    if not state.classes_learnt(feature):
        return Prose([msg("No bell has been fitted to {name} yet.", name=data.features[feature])])
    bells, marks = _bells(moment, feature), list[Mark]()
    for group in range(state.classes_learnt(feature)):
        xs, ys = _traced(bells, group)
        strength = 0.25 if _is_now(moment, feature, group) else 0.08
        marks.append(Area(np.column_stack([xs, ys]), Wash(group, strength), see_through=True))
        marks.append(Curve(xs, ys, Stroke(group, label=data.class_name(group))))
    if state.working is not None:
        value, logs = _point(state)[feature], state.working.factors[feature + 1]
        marks.append(upright(value, Stroke(ACCENT, dashed=True, label=msg("query"))))
        marks += [
            Label(value, float(np.exp(logs[k])), from_log(logs[k]), int(k), (1, 0))
            for k in np.argsort(-logs)[:4]
        ]
    x = data.remember(
        "bell axis",
        feature,
        lambda: Axis.around(feature_label(data, feature), data.points[:, feature], 0.12),
    )
    return Plot(x, Axis.up_to(msg("density"), _peak(bells)), marks)
