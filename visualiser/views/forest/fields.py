"""What some trees predict on average: a field over two features, or a curve over one."""

import weakref
from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.memory import History
from algorithms.core.messages import Text, msg
from algorithms.ensembles.forest.state import Forest, Member
from algorithms.trees.tree import Arrays
from visualiser.figures.marks import MUTED, Curve, Field, Mark, Shading, Stroke, Wash
from visualiser.views.shared.charts import step_function
from visualiser.views.shared.plane import Plane
from visualiser.views.shared.regions import Regions, between, regions_of
from visualiser.views.shared.rows import RAMP, shades
from visualiser.views.shared.view import Moment

# With more patches than this, a field is sampled and smoothed, and no longer exact to the pixel.
MOST_PATCHES = 30_000
MOST_STEPS = 600
GRID_BYTES = 30_000_000

_kept: weakref.WeakKeyDictionary[Arrays, dict[str, tuple[Hashable, object]]] = (
    weakref.WeakKeyDictionary()
)


class Leaves(NamedTuple):
    """Those of a tree's leaves that the plane passes through."""

    regions: Regions
    nodes: Ints
    answers: Floats
    thresholds: tuple[Floats, Floats]

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.array([self.regions.sum_on_grid(self.nodes, own, xs, ys) for own in self.answers])


def _once[T](member: Member, name: str, key: Hashable, make: Callable[[], T]) -> T:
    """As `Dataset.remember`, for one tree and for as long as it lives."""
    kept = _kept.setdefault(member.arrays, {})
    if name not in kept or kept[name][0] != key:
        kept[name] = (key, make())
    return cast(T, kept[name][1])


def _leaves(member: Member, plane: Plane) -> Leaves:
    def make() -> Leaves:
        regions = regions_of([member.arrays], plane)
        own = np.flatnonzero(regions.is_leaf & regions.in_slice)
        return Leaves(regions, own, member.answers[:, own], regions.thresholds)

    return _once(member, "leaves", plane.axes, make)


def _thresholds(moment: Moment, forest: Forest) -> tuple[Floats, Floats] | None:
    """Of every tree of the run, so that all its steps share one grid. None if they are too many."""
    members, plane = forest.members[: moment.run.parameters["n_estimators"]], moment.plane

    def make() -> tuple[Floats, Floats] | None:
        if sum(len(member.arrays.left) for member in members) > MOST_PATCHES:
            return None
        each = [_leaves(member, plane).thresholds for member in members]
        across, up = (np.unique(np.concatenate(own)) for own in zip(*each, strict=True))
        return (across, up) if (len(across) + 1) * (len(up) + 1) <= MOST_PATCHES else None

    return moment.data.remember(f"thresholds {plane.axes}", (forest, len(members)), make)


def _means(moment: Moment, forest: Forest, trees: int, xs: Floats, ys: Floats) -> Floats:
    """A step on adds only one tree to the last step's sums."""
    plane = moment.plane

    def plus(totals: Floats, number: int) -> Floats:
        return np.asarray(totals + _leaves(forest.members[number], plane).on_grid(xs, ys))

    def make() -> tuple[History, list[int]]:
        return History(np.zeros((forest.outputs, len(ys), len(xs))), plus, GRID_BYTES), [0]

    key = (forest, plane.axes, xs.tobytes(), ys.tobytes())
    sums, reached = moment.data.remember("forest sums", key, make)
    for number in range(reached[0], trees):
        sums.record(number + 1, plus(sums.after(number), number))
        reached[0] = number + 1
    return sums.after(trees) / trees


def _shading(forest: Forest, means: Floats, outline: Stroke | None) -> Shading:
    if forest.is_regression:
        return Shading(RAMP, shades(means[0], forest.data), 0.8)
    # The grid's running sums leave a little rounding, which must not decide a tied vote.
    means, classes = means.round(9), forest.outputs
    highest, which = means.max(axis=0), means.argmax(axis=0)
    sure = (highest * classes - 1) / max(classes - 1, 1)
    contours = []
    for label in range(classes - 1) if outline else ():
        lead = means[label] - np.delete(means, label, axis=0).max(axis=0)
        contours.append((lead, -1e-10, cast(Stroke, outline)))
    return Shading(range(classes), which, 0.15 + 0.85 * sure.clip(0, 1), contours)


def is_curve(moment: Moment) -> bool:
    return moment.plane.is_flat and moment.data.task == "regression"


def _curve_edges(plane: Plane, thresholds: Floats | None) -> Floats:
    if thresholds is not None and len(thresholds) <= MOST_STEPS:
        return thresholds
    return np.linspace(plane.x.low, plane.x.high, MOST_STEPS)


def tree_curve(moment: Moment, member: Member, stroke: Stroke) -> Curve:
    def make() -> tuple[Floats, Floats]:
        arrays = member.arrays
        edges = _curve_edges(moment.plane, np.unique(arrays.threshold[arrays.splits]))
        return edges, member.answer(between(edges)[:, None])[0]

    return step_function(*_once(member, "curve", None, make), stroke)


def tree_field(
    moment: Moment, forest: Forest, member: Member, border: Stroke | None, meaning: Text | None
) -> Field:
    leaves = _leaves(member, moment.plane)
    across, up = leaves.thresholds

    def shade(xs: Floats, ys: Floats) -> Shading:
        if meaning is not None:
            return _shading(forest, leaves.on_grid(xs, ys), border if is_smooth else None)
        # A small picture is drawn again at every step, and never changes.
        key = (moment.plane.axes, xs.tobytes(), ys.tobytes())
        return _once(member, "small", key, lambda: _shading(forest, leaves.on_grid(xs, ys), None))

    is_smooth = (len(across) + 1) * (len(up) + 1) > MOST_PATCHES
    border = None if forest.is_regression else border
    explained = [Wash(MUTED, label=meaning)] * (meaning is not None)
    return Field(shade, None if is_smooth else (across, up), border, explained)


def averaged(moment: Moment, forest: Forest, trees: int, stroke: Stroke) -> Mark:
    """Of the first so many trees. `stroke` draws the curve, or the boundary between classes."""
    edges = _thresholds(moment, forest)
    if is_curve(moment):
        steps = _curve_edges(moment.plane, edges and edges[0])
        heights = _means(moment, forest, trees, between(steps), np.zeros(1))[0, 0]
        return step_function(steps, heights, stroke, "forest")

    def shade(xs: Floats, ys: Floats) -> Shading:
        return _shading(forest, _means(moment, forest, trees, xs, ys), None if edges else stroke)

    if forest.is_regression:
        return Field(shade, edges, None, [Wash(MUTED, label=msg("the trees' average"))])
    return Field(shade, edges, stroke, [Wash(MUTED, label=msg("the vote: stronger is surer"))])
