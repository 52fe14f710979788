"""The boundary, the margins, and the support vectors. For numbers, the tube."""

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import msg
from algorithms.svm.finer import PairMoved
from algorithms.svm.state import MachineState, VotingState
from algorithms.svm.steps import PairTrained
from visualiser.figures.figure import Plot
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    WRONG,
    Area,
    Curve,
    Field,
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
from visualiser.figures.roaming import Place, Roaming
from visualiser.views.shared.plane import Plane
from visualiser.views.shared.rows import LETTERED_SIZE, RAMP, by_truth, mistakes, now, shades
from visualiser.views.shared.view import Moment
from visualiser.views.svm.charts import working_rows
from visualiser.views.svm.own_line import line_offers, own_line

# Past this many rows, support vectors stand out by the others fading, and not by rings.
MOST_RINGED = 1_000
MOST_STEMS = 400
MOST_BOUNDARIES = 3


def values_on_grid(state: MachineState, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    if plane.is_flat:
        return np.tile(state.values(xs[:, None]), (len(ys), 1))
    rows, axes = state.supports, (plane.axes[0], plane.axes[1])
    kernel, weights = state.problem.kernel, state.weights[rows]
    total = kernel.weighted_sum_on_grid(state.data.X[rows], weights, plane.origin, axes, xs, ys)
    return total + state.bias


def _kept_grid(state: MachineState, plane: Plane, xs: Floats, ys: Floats) -> Floats:
    """For a finished machine, which every later step of a vote draws again."""
    key = (plane, xs.tobytes(), ys.tobytes())
    return state.data.remember(
        "grid", key, lambda: values_on_grid(state, plane, xs, ys).astype(np.float32)
    )


def stage(moment: Moment) -> Plot:
    state, data, step = moment.state, moment.data, moment.step
    marks: list[Mark] = []
    if state.can_predict and moment.plane.axes:
        if isinstance(state, VotingState):
            marks += _votes(moment, state)
        elif data.task == "regression":
            marks += _tube(moment, state) if moment.plane.is_flat else [_surface(moment, state)]
        else:
            marks += _street(moment, state)

    concerned = None
    if isinstance(step, PairTrained):
        concerned = np.isin(data.targets, step.machine.problem.classes)
    if data.train_rows > MOST_RINGED and state.can_predict:
        concerned = np.pad(state.weights != 0, (0, data.test_rows), constant_values=True)
        marks.append(Key([Marker(MUTED, style="faded", label=msg("not a support vector"))]))
    marks += [*mistakes(moment, state), *by_truth(moment, concerned)]
    if data.train_rows <= MOST_RINGED:
        marks += _supports(moment, state)
    if rows := working_rows(moment):
        marks.append(now(moment, rows, msg("this update"), 3.0))
        for row in rows:
            x, y = moment.plane.at([row])[0]
            name = (
                msg("α = {a}", a=abs(state.weights[row]))
                if isinstance(step, PairMoved)
                else data.name(row)
            )
            marks.append(Label(x, y, name, ACCENT, (0, 1), clearance=32))
    room = min(len(data.classes) or 2, 10) + 8 + 2 * bool(data.test_rows)
    hint = msg("Drag any point, and watch the margin follow.") if moment.plane.is_whole else None
    return moment.plot(
        [*marks, *own_line(moment)],
        equal=True,
        legend_room=room,
        hint=hint,
        offers=line_offers(moment),
    )


def _is_settled(state: MachineState) -> bool:
    return state.multipliers.violation < state.problem.tol and not state.bias_lags


def _street(moment: Moment, state: MachineState) -> list[Mark]:
    plane, settled = moment.plane, _is_settled(state)
    boundary = Stroke(INK, 3.5, label=msg("boundary"))
    if not settled:
        boundary = Stroke(MUTED, 2.5, label=msg("boundary (provisional)"))
    margin = Stroke(MUTED, 1.6, dashed=True, label=msg("margin"))

    def shade(xs: Floats, ys: Floats) -> Shading:
        values = values_on_grid(state, plane, xs, ys)
        contours = [(values, -1.0, margin), (values, 1.0, margin), (values, 0.0, boundary)]
        strength = np.abs(values).clip(max=1) ** 2 * 0.85
        return Shading(state.problem.classes, (values >= 0).astype(np.intp), strength, contours)

    marks: list[Mark] = [Field(shade, explained=[boundary, margin])]
    if state.problem.kernel.name == "linear" and len(plane.origin) == 2:
        marks += _measures(moment, state)
    return marks


def _measures(moment: Moment, state: MachineState) -> list[Mark]:
    """The street's width and each slack, which are true lengths only for a straight street."""
    plane, rows = moment.plane, state.supports
    normal = plane.directions @ (
        state.weights[rows] @ (state.data.X[rows] - state.problem.kernel.origin)
    )
    if (squared := float(normal @ normal)) < 1e-24:
        return []
    per_unit = normal / squared
    middle = np.array([plane.x.low + plane.x.high, plane.y.low + plane.y.high]) / 2
    middle = middle - per_unit * state.values(plane.lift(*middle)[None])[0]
    if len(plane.xs) <= MOST_RINGED:
        # The measure goes where the street is emptiest, so that its label hides no point.
        reach = min(plane.x.high - plane.x.low, plane.y.high - plane.y.low)
        along = np.array([-normal[1], normal[0]]) / np.sqrt(squared) * reach
        places = middle + np.linspace(-0.3, 0.3, 7)[:, None] * along
        spots = places + np.array([-1, 0, 1])[:, None, None] * per_unit
        apart = np.hypot(plane.xs - spots[..., :1], plane.ys - spots[..., 1:]).min(axis=(0, 2))
        middle = places[apart.argmax()]
    across = np.concatenate([middle - per_unit, middle + per_unit])[None]
    width = msg("width {width}", width=state.reading.width)
    (x, y, side), *others = _beside_measure(middle, per_unit)
    marks: list[Mark] = [
        Segments(across, Stroke(INK, 2), key="width"),
        Points.at(across.reshape(2, 2), [Marker(INK, size=0.45)], key="width ends"),
        Roaming(x, y, width, INK, side, "pill", others=others),
    ]
    inside = np.flatnonzero(state.slacks > state.problem.tol)
    if len(inside) <= MOST_STEMS:
        shifts = (state.slacks * state.problem.signs)[inside, None] * per_unit
        stems = np.hstack([plane.at(inside), plane.at(inside) + shifts])
        marks.append(Segments(stems, Stroke(WRONG, 1.5, opacity=0.75, label=msg("slack"))))
    return marks


def _beside_measure(middle: Floats, half: Floats) -> list[Place]:
    """Past either of its ends, where a label leaves it in sight, or else on it."""
    across, up = np.sign((half / np.abs(half).max()).round()).astype(int).tolist()
    places: list[Place] = []
    for sides in dict.fromkeys([(across, up), (across, 0), (0, up)]):
        for way in (1, -1):
            x, y = middle + way * half
            places.append((x, y, (way * sides[0], way * sides[1])))
    return [*places, (middle[0], middle[1], (0, 0))]


def _tube(moment: Moment, state: MachineState) -> list[Mark]:
    axis, epsilon = moment.plot(()).x, state.problem.epsilon
    span = axis.high - axis.low
    xs = np.linspace(axis.low - span, axis.high + span, 600)
    ys = state.values(xs[:, None])
    walls = np.column_stack([np.append(xs, xs[::-1]), np.append(ys + epsilon, ys[::-1] - epsilon)])
    name = msg("prediction") if _is_settled(state) else msg("prediction (provisional)")
    marks: list[Mark] = [
        Area(walls, Wash(MUTED, 0.16, msg("tube, ε to each side"))),
        Curve(xs, ys, Stroke(INK, 3, label=name)),
    ]
    outside = np.flatnonzero(state.slacks > state.problem.tol)
    if len(outside) <= MOST_STEMS:
        x, y = moment.plane.at(outside).T
        wall = y - np.sign(y - state.training_values[outside]) * state.slacks[outside]
        marks.append(
            Segments(np.column_stack([x, y, x, wall]), Stroke(MUTED, 1.5, label=msg("slack")))
        )
    return marks


def _surface(moment: Moment, state: MachineState) -> Field:
    def shade(xs: Floats, ys: Floats) -> Shading:
        return Shading(RAMP, shades(values_on_grid(state, moment.plane, xs, ys), state.data), 0.8)

    return Field(shade, explained=[Wash(MUTED, label=msg("predicted"))])


def _votes(moment: Moment, state: VotingState) -> list[Mark]:
    step, classes = moment.step, state.data.class_count
    boundary = Stroke(INK, 3, label=msg("boundary"))
    earlier = Stroke(MUTED, 1.5, label=msg("the pairs just before"))
    latest = Stroke(ACCENT, 4, label=msg("this pair's boundary"))

    def shade(xs: Floats, ys: Floats) -> Shading:
        shown = (
            state.machines[-MOST_BOUNDARIES:] if isinstance(step, PairTrained) else state.machines
        )
        values = [_kept_grid(machine.state, moment.plane, xs, ys) for machine in shown]
        if isinstance(step, PairTrained):
            contours = [*((own, 0.0, earlier) for own in values[:-1]), (values[-1], 0.0, latest)]
            which, strength = (values[-1] >= 0).astype(np.intp), np.abs(values[-1]).clip(max=1)
            return Shading(step.machine.problem.classes, which, strength**2 * 0.85, contours)
        # How narrowly each class wins its closest contest. It is 0 along that class's boundary.
        leads = np.full((classes, len(ys), len(xs)), np.inf)
        for machine, own in zip(state.machines, values, strict=True):
            first, second = machine.state.problem.classes
            leads[first], leads[second] = (
                np.minimum(leads[first], -own),
                np.minimum(leads[second], own),
            )
        strength = 0.25 + 0.6 * leads.max(axis=0).clip(0, 1)
        winners = state.tally(values)[0].argmax(axis=0)
        return Shading(range(classes), winners, strength, [(lead, 0.0, boundary) for lead in leads])

    strokes = (
        [latest] + [earlier] * (len(state.machines) > 1)
        if isinstance(step, PairTrained)
        else [boundary]
    )
    return [Field(shade, explained=strokes)]


def _supports(moment: Moment, state: MachineState | VotingState) -> list[Mark]:
    rows, C = state.supports, moment.run.parameters["C"]
    if not len(rows):
        return []
    alphas = np.abs(state.weights[rows])
    smallest = 1.45 + (LETTERED_SIZE - 1) * moment.data.lettered
    markers = [Marker(INK, style="ring", size=smallest + 0.2 * size) for size in range(4)]
    markers.append(Marker(INK, style="thick ring", size=smallest + 0.45))
    which = np.where(alphas == C, 4, (3 * np.sqrt(alphas / alphas.max())).round().astype(np.intp))
    free = Marker(INK, style="ring", size=1.35, label=msg("support vector"))
    bound = Marker(INK, style="thick ring", size=1.35, label=msg("support vector, α = C"))
    entries = [free] * bool(which.min() < 4) + [bound] * bool(which.max() == 4)
    xs, ys = moment.plane.at(rows).T
    return [Points(xs, ys, markers, which, among=len(moment.data.points)), Key(entries)]
