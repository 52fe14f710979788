"""The regions of a tree, and the threshold that is being tried in one of them."""

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Text, msg
from algorithms.trees.cart.finer import Trial
from algorithms.trees.cart.search import Cut, Side
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import Divided
from visualiser.figures.figure import Offer, Plot
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Boxes,
    Field,
    Handle,
    Label,
    Mark,
    Marker,
    Segments,
    Shading,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.shared.charts import step_function
from visualiser.views.shared.regions import Regions, between, cut_lines, regions_of
from visualiser.views.shared.rows import RAMP, by_truth, group_marker, is_crowd, mistakes, shades
from visualiser.views.shared.view import Moment
from visualiser.views.tree.focus import node_of, own_cut, search_of, with_own_cut

CLASSES_ON_A_CARD = 4
# About how much of the plot's width and height a card takes.
CARD_SHARE = (0.24, 0.17)


def stage(moment: Moment) -> Plot:
    state: TreeState = moment.state
    plane, data, step, node = moment.plane, moment.data, moment.step, node_of(moment)
    arrays = state.shape[0]
    regions = data.remember(f"regions {plane.axes}", arrays, lambda: regions_of([arrays], plane))
    mine = own_cut(moment)
    cut = mine or (step.cut if isinstance(step, Trial | Divided) else None)

    marks = _predictions(moment, state, regions) if plane.axes else []
    made = np.flatnonzero(state.shape[1] & regions.in_slice)
    made = made[made != node]
    is_curve = plane.is_flat and data.task == "regression"
    stroke = Stroke(MUTED if is_curve else INK, 1 if is_curve else 2, label=msg("split made"))
    marks.append(Segments(regions.cuts(made), stroke))
    concerned = None
    if node is not None:
        search = search_of(moment)
        concerned = search.holds if search else state.holds(node)
        if not cut or cut.feature not in plane.axes:
            marks += _outline(moment, regions.edges[node])
    marks += _sides(moment, regions.edges[node], cut) if cut and node is not None else []
    marks += [] if isinstance(step, Trial) else mistakes(moment, state)
    marks += by_truth(moment, concerned)

    offers, hint = [], None
    if cut and node is not None and cut.feature in plane.axes:
        marks += _cut(moment, regions.edges[node], cut, mine is not None)
        hint = msg("Drag the threshold to try one of your own.")
    elif cut:
        axes = (plane.axes[0] if plane.axes else int(cut.feature == 0), cut.feature)
        hint = msg("This cut is on a feature that isn't on the axes.")
        show = moment.scene.with_look(stage="features", axes=axes, limits=None)
        offers.append(Offer(msg("Show {feature}", feature=data.features[cut.feature]), show))
    if mine:
        offers.append(Offer(msg("Remove my threshold"), moment.scene.with_look(attempt=())))
    room = min(len(data.classes) or 3, 10) + 5 + 2 * bool(data.test_rows)
    return moment.plot(marks, legend_room=room, hint=hint, offers=offers)


def _predictions(moment: Moment, state: TreeState, regions: Regions) -> list[Mark]:
    data, leaves = state.data, state.leaves
    leaves = leaves[regions.in_slice[leaves]]
    made = np.flatnonzero(state.shape[1] & regions.in_slice)
    across, up = (np.unique(regions.threshold[made[regions.axis[made] == k]]) for k in (0, 1))
    if moment.plane.is_flat and data.task == "regression":
        heights = state.predict(between(across)[:, None])
        return [step_function(across, heights, Stroke(INK, 3, label=msg("prediction")))]
    is_amount = data.task == "regression"
    inks = RAMP if is_amount else range(data.class_count)
    own: Ints = shades(state.answers[leaves], data) if is_amount else state.answers[leaves]

    def shade(xs: Floats, ys: Floats) -> Shading:
        which = regions.sum_on_grid(leaves, own.astype(np.float64), xs, ys)
        return Shading(inks, which.astype(np.intp), 0.7)

    return [Field(shade, (across, up), explained=[Wash(MUTED, label=msg("predicted"))])]


def _within_axes(moment: Moment, edges: Floats) -> Floats:
    plot = moment.plot(())
    return np.clip(edges, [plot.x.low, plot.y.low] * 2, [plot.x.high, plot.y.high] * 2)


def _halves(edges: Floats, axis: int, threshold: float) -> Floats:
    halves = np.array([edges, edges])
    halves[0, axis + 2] = halves[1, axis] = threshold
    return halves


def _sides(moment: Moment, edges: Floats, cut: Cut) -> list[Mark]:
    """What each side of a cut that is only being tried would predict."""
    data, plane = moment.data, moment.plane
    if not isinstance(moment.step, Trial) or cut.feature not in plane.axes:
        return []
    halves = _halves(edges, plane.axes.index(cut.feature), cut.threshold)
    sides = [
        (half, side) for half, side in zip(halves, (cut.left, cut.right), strict=True) if side.size
    ]
    if data.task == "classification":
        return [Boxes(half[None], Wash(int(side.value.argmax()))) for half, side in sides]
    if plane.is_flat:
        ends = [(half[0], side.value, half[2], side.value) for half, side in sides]
        return [Segments(np.array(ends), Stroke(ACCENT, 3, True, label=msg("each side's mean")))]
    inks = [RAMP[int(shades(np.asarray(side.value), data))] for _, side in sides]
    return [Boxes(half[None], Wash(ink, 0.24)) for (half, _), ink in zip(sides, inks, strict=True)]


def _clear_corner(
    moment: Moment, box: Floats, axis: int, sign: str
) -> tuple[float, float, tuple[int, int]]:
    """The corner of one side where its card hides the fewest points, and the way it opens.

    A card stays on its own side of the cut even if that side is too small to hold it.
    """
    plane, (left, bottom, right, top) = moment.plane, box.tolist()
    card = (
        (plane.x.high - plane.x.low) * CARD_SHARE[0],
        (plane.y.high - plane.y.low) * CARD_SHARE[1],
    )
    across, up = [(left, 1), (right, -1)], [(top, -1), (bottom, 1)]
    if axis == 0 and right - left < card[0]:
        across = across[1:] if sign == "≤" else across[:1]
    if axis == 1 and top - bottom < card[1]:
        up = up[:1] if sign == "≤" else up[1:]
    corners = [(x, y, (x_way, y_way)) for y, y_way in up for x, x_way in across]
    if is_crowd(moment.data):
        return corners[0]

    def hidden(corner: tuple[float, float, tuple[int, int]]) -> int:
        x, y, way = corner
        near = np.abs(plane.xs - x - way[0] * card[0] / 2) < card[0] / 2
        return int(
            np.count_nonzero(near & (np.abs(plane.ys - y - way[1] * card[1] / 2) < card[1] / 2))
        )

    return min(corners, key=hidden)


def _outline(moment: Moment, edges: Floats) -> list[Mark]:
    if not moment.plane.axes:
        return []
    left, bottom, right, top = _within_axes(moment, edges)
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    ends = np.hstack([corners, np.roll(corners, 1, axis=0)])
    return [Segments(ends, Stroke(ACCENT, 4, label=msg("this node")))]


def _cut(moment: Moment, edges: Floats, cut: Cut, is_mine: bool) -> list[Mark]:
    step, axes, search = moment.step, moment.plane.axes, search_of(moment)
    axis = axes.index(cut.feature)

    def line(own: Cut) -> Floats:
        return cut_lines(
            edges[None], np.array([axes.index(own.feature)]), np.array([own.threshold])
        )

    marks: list[Mark] = []
    rival, name = (
        (step.rival, msg("best so far")) if isinstance(step, Trial) else (None, msg("the best"))
    )
    if is_mine and search:
        rival, name = search.best, msg("the best")
    if rival and rival.feature in axes:
        marks.append(Segments(line(rival), Stroke(MUTED, 2, dashed=True, label=name)))

    tried = msg("being tried") if isinstance(step, Trial) else msg("this split")
    stroke = Stroke(ACCENT, 4, label=msg("your threshold") if is_mine else tried)
    _, bottom, right, _ = _within_axes(moment, edges)
    ends = line(cut)
    marks.append(Segments(ends, stroke, grows=True, key=f"cut {node_of(moment)} {axis}"))

    text: Text = cut.written + " " + "↔↕"[axis]
    if is_mine and rival:
        scores = {"score": cut.score, "best": rival.score}
        text = msg("{at} scores {score}; the best, {best}", at=text, **scores)
    if axis == 0:
        marks.append(Label(cut.threshold, bottom, text, ACCENT, (0, 1), "pill"))
    else:
        marks.append(Label(right, cut.threshold, text, ACCENT, (-1, 0), "pill"))
    halves = _within_axes(moment, _halves(edges, axis, cut.threshold))
    for sign, side, half in zip("≤>", (cut.left, cut.right), halves, strict=True):
        marks.append(_card(moment, sign, cut, side, *_clear_corner(moment, half, axis, sign)))

    def drag(x: float, y: float) -> Scene:
        at = float(np.clip((x, y)[axis], edges[axis], edges[axis + 2]))
        return with_own_cut(moment, cut.feature, at)

    hint = msg("Drag to try a threshold of your own.")
    handle = Handle(ends.reshape(2, 2), drag, hint, "y" if axis else "x", moment.position.address)
    return [*marks, handle]


def _card(
    moment: Moment, sign: str, cut: Cut, side: Side, x: float, y: float, way: tuple[int, int]
) -> Label:
    symbol = {"G": msg("Gini"), "H": msg("entropy"), "E": msg("error")}
    title = msg(
        "{sign} {threshold}: {criterion} {impurity}",
        sign=sign,
        threshold=cut.written,
        criterion=symbol[moment.state.splitter.criterion.symbol],
        impurity=side.impurity,
    )
    counts: list[tuple[Marker | None, Text]]
    if moment.data.task == "regression":
        counts = [(None, msg("rows: {n}, mean {mean}", n=side.size, mean=float(side.value)))]
    else:
        present = np.flatnonzero(side.value)
        most = np.sort(present[np.argsort(-side.value[present], kind="stable")][:CLASSES_ON_A_CARD])
        counts = [(group_marker(int(k)), f"{side.value[k]:,}") for k in most]
        counts += [(None, "…")] * (len(present) > len(most))
    return Label(x, y, title, INK, way, "card", counts)
