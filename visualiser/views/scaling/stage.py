"""The points as they now stand, at equal scale, so that what looks near is near."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from algorithms.core.messages import Text, msg, number
from algorithms.features.scaling.finer import (
    ColumnStep,
    DistanceTaken,
    EndFound,
    OffsetSquared,
    RowMoved,
)
from algorithms.features.scaling.state import ScalingState
from algorithms.features.scaling.steps import Compared, Started, Stopped
from visualiser.figures.figure import Axis, Offer, Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
)
from visualiser.views.scaling.scales import (
    LEAST_FILL,
    label_of,
    measures,
    reach_now,
    reaches,
    values_of,
)
from visualiser.views.shared.charts import level, upright
from visualiser.views.shared.plane import Plane, plane_of
from visualiser.views.shared.rows import dots, is_crowd, now, rings
from visualiser.views.shared.view import Moment


@dataclass(frozen=True, eq=False, kw_only=True)
class Scaled(Moment):
    """A moment whose plane holds the points as a state has them, not as they came."""

    shown: ScalingState

    @cached_property
    def _axes(self) -> tuple[int, ...]:
        return super().plane.axes

    @cached_property
    def holds_still(self) -> bool:
        every = [reaches(self.shown, column) for column in self._axes]
        if not every:
            return True
        fills = np.max([np.ptp(own, axis=1) for own in every], axis=0)
        return bool(fills.min() >= LEAST_FILL * max(np.ptp(own) for own in every))

    @cached_property
    def plane(self) -> Plane:
        state, data = self.shown, self.data
        if not self._axes:
            return data.remember("scaled components", (state.plan, state.moves), self._components)
        plane = plane_of(data, self._axes)
        reach = reaches if self.holds_still else reach_now
        values = [values_of(state, column, slot) for slot, column in enumerate(self._axes)]
        axes = [
            Axis.around(label_of(state, column), reach(state, column).ravel(), 0.08)
            for column in self._axes
        ]
        xs, ys, *_ = *values, plane.ys
        x, y, *_ = *axes, plane.y
        return replace(plane, xs=xs, ys=ys, x=x, y=y)

    def _components(self) -> Plane:
        state = replace(self.shown, rows_ahead=0)
        columns = [state.values(column) for column in range(len(self.data.features))]
        return plane_of(replace(self.data, points=np.array(columns).T), ())


def stage(moment: Moment) -> Plot:
    step, look = moment.step, moment.scene.look
    is_looking_back = isinstance(step, DistanceTaken) and not step.is_after
    state = moment.state.start if is_looking_back or look.limits else moment.state
    own = Scaled(**{each.name: getattr(moment, each.name) for each in fields(Moment)}, shown=state)
    plane = own.plane
    # Points can be painted, dragged and asked about only where they stand in the data's units.
    is_raw = not (state.moves or state.rows_ahead)

    zero = Stroke(FAINT, 1.2, label=msg("zero"))
    marks: list[Mark] = [upright(0, zero), *[level(0, zero)] * (not plane.is_flat)]
    is_off_stage = isinstance(step, ColumnStep) and step.column not in plane.axes
    if isinstance(step, ColumnStep) and not is_off_stage and state is moment.state:
        marks += [*measures(step, plane.axes.index(step.column)), *_one_row(own, step)]
    marks += [*_neighbours(own), *_points(own)]
    marks.sort(key=_is_ring)
    if moment.selected is not None and not is_raw:
        asked = Marker(INK, "diamond", "ring", 2.4, label=msg("asked about"))
        marks.append(rings(own, [moment.selected], asked))

    offers, hint = [], None
    if look.limits:
        hint = msg("While you edit them, the points stay in their own units.")
        offers.append(Offer(msg("Watch them move"), moment.scene.with_look(limits=None)))
    elif isinstance(step, ColumnStep) and is_off_stage:
        axes = (plane.axes[0] if plane.axes else int(step.column == 0), step.column)
        show = moment.scene.with_look(stage="features", axes=axes)
        offers.append(Offer(msg("Show {feature}", feature=step.name), show))
    elif not own.holds_still:
        hint = msg("The units differ so much that the axes follow the points.")
    plot = moment.plot(
        marks, equal=True, legend_room=6 + 2 * bool(moment.data.test_rows), hint=hint, offers=offers
    )
    if look.limits:
        return plot
    return replace(plot, x=plane.x, y=plane.y, is_plane=is_raw, is_rescaled=not is_raw)


def _is_ring(mark: Mark) -> bool:
    return isinstance(mark, Points) and mark.markers[0].style.endswith("ring")


def _points(moment: Scaled) -> list[Mark]:
    data = moment.data
    markers = [Marker(0, label=msg("training row") if data.test_rows else msg("point"))]
    markers += [Marker(0, style="hollow", label=msg("test row"))] * bool(data.test_rows)
    is_test = np.arange(len(data.points)) >= data.train_rows
    cloud, *keys = dots(moment, markers, is_test.astype(np.intp))
    # A crowd is laid out by the pixel, which is too slow to do for every frame of a glide.
    return [cloud if is_crowd(data) else replace(cloud, key="points"), *keys]


def _one_row(moment: Scaled, step: ColumnStep) -> list[Mark]:
    if not isinstance(step, OffsetSquared | RowMoved | EndFound):
        return []
    ring = replace(now(moment, [step.row], msg("this row")), key="this row")
    if isinstance(step, EndFound):
        return [ring]
    place = moment.plane.at([step.row])[0]
    start, axis = place.copy(), moment.plane.axes.index(step.column)
    if isinstance(step, RowMoved):
        start[axis], name = step.value(step.move - 1), msg("its move")
    else:
        start[axis], name = step.raw.mean, msg("from the mean")
    stroke = Stroke(ACCENT, 2.5, dashed=True, label=name)
    return [Segments(np.append(start, place)[None], stroke, grows=True), ring]


def _neighbours(moment: Scaled) -> list[Mark]:
    start, step = moment.run[0], moment.step
    assert isinstance(start, Started)
    if (near := start.neighbours) is None:
        return []

    def link(other: int, stroke: Stroke, key: str) -> list[Mark]:
        return [Segments(moment.plane.at([near.row, other]).reshape(1, 4), stroke, key=key)]

    if isinstance(step, DistanceTaken):
        x, y = moment.plane.at([near.row, step.other]).mean(axis=0)
        return [
            *link(step.other, Stroke(ACCENT, 4, label=msg("this distance")), "distance"),
            now(moment, [near.row, step.other], msg("this pair")),
            Label(x, y, number(step.distance), ACCENT, (0, 1), "pill", clearance=34),
        ]
    is_over = isinstance(step, Compared | Stopped)
    name: Text = msg("nearest at first")
    marks = link(near.before, Stroke(MUTED if is_over else INK, 3, is_over, label=name), "before")
    if is_over:
        marks += link(near.after, Stroke(ACCENT, 4, label=msg("nearest now")), "after")
    ink = ACCENT if is_over or step is start else INK
    followed = Marker(ink, style="thick ring", size=1.7, label=moment.data.name(near.row))
    ring: Points = rings(moment, [near.row], followed)
    return [*marks, replace(ring, key="followed")]
