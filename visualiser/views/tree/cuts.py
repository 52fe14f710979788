"""A cut on the stage: its line, its two sides, and a card for each."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg
from algorithms.trees.cart.finer import Trial
from algorithms.trees.cart.search import Cut
from algorithms.trees.tree import Gaps
from visualiser.figures.figure import Axis
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Boxes,
    Handle,
    Label,
    Mark,
    Segments,
    Stroke,
    Wash,
)
from visualiser.figures.roaming import Place, Roaming
from visualiser.scenes.scene import Scene
from visualiser.views.shared.regions import cut_lines
from visualiser.views.shared.rows import RAMP, shades
from visualiser.views.shared.view import Moment
from visualiser.views.tree.focus import node_of, search_of, with_own_cut
from visualiser.views.tree.wording import (
    goes_by_gain,
    shown_score,
    side_contents,
    side_title,
)

# About how much of the plot's width and height a card takes.
CARD_SHARE = (0.24, 0.17)


def tall_enough(moment: Moment, y: Axis) -> Axis:
    """Where a tree goes by gain, a leaf's output can be larger than any residual."""
    if not (moment.plane.is_flat and goes_by_gain(moment.state)):
        return y
    outputs = moment.state.shape[0].value * 1.15
    return replace(y, low=min(y.low, outputs.min()), high=max(y.high, outputs.max()))


def _within_axes(moment: Moment, edges: Floats) -> Floats:
    plot = moment.plot(())
    x, y = plot.x, tall_enough(moment, plot.y)
    return np.clip(edges, [x.low, y.low] * 2, [x.high, y.high] * 2)


def _halves(edges: Floats, axis: int, threshold: float) -> Floats:
    halves = np.array([edges, edges])
    halves[0, axis + 2] = halves[1, axis] = min(threshold, edges[axis + 2])
    return halves


def _parts(moment: Moment, boxes: Floats, cut: Cut) -> tuple[Floats, Floats]:
    """A node's boxes, shared out between the two sides of a cut."""
    axis = moment.plane.axes.index(cut.feature)
    in_gutter = boxes[:, axis + 2] <= moment.plane.gutter_edges[axis]
    left, right = np.stack([_halves(box, axis, cut.threshold) for box in boxes[~in_gutter]], axis=1)
    if cut.gaps is Gaps.LEFT:
        return np.concatenate([left, boxes[in_gutter]]), right
    return left, np.concatenate([right, boxes[in_gutter]])


def side_marks(moment: Moment, boxes: Floats, cut: Cut) -> list[Mark]:
    """What each side of a cut that is only being tried would predict."""
    data, plane = moment.data, moment.plane
    if not isinstance(moment.step, Trial) or cut.feature not in plane.axes:
        return []
    both = zip(_parts(moment, boxes, cut), (cut.left, cut.right), strict=True)
    sides = [(part, side) for part, side in both if side.size]
    if data.task == "classification":
        return [Boxes(part, Wash(int(side.value.argmax()))) for part, side in sides]
    if plane.is_flat:
        ends = [(box[0], side.value, box[2], side.value) for part, side in sides for box in part]
        name = msg("each side's output") if goes_by_gain(moment.state) else msg("each side's mean")
        return [Segments(np.array(ends), Stroke(ACCENT, 3, True, label=name))]
    inks = [RAMP[int(shades(np.asarray(side.value), data))] for _, side in sides]
    return [Boxes(part, Wash(ink, 0.24)) for (part, _), ink in zip(sides, inks, strict=True)]


def in_gutters(moment: Moment, boxes: Floats, cut: Cut) -> list[Mark]:
    """A cut runs on through the other feature's gutter. Its own shows the way that gaps go."""
    axis = moment.plane.axes.index(cut.feature)
    is_own = boxes[:, axis + 2] <= moment.plane.gutter_edges[axis]
    crossed = boxes[~is_own][1:]
    places = np.full(len(crossed), axis), np.full(len(crossed), _drawn_at(moment, cut))
    marks: list[Mark] = [Segments(cut_lines(crossed, *places), Stroke(ACCENT, 4))]
    if not is_own.any() or cut.gaps is Gaps.ALONE:
        return marks
    left, bottom, right, _ = _within_axes(moment, boxes[is_own][0])
    text = msg("go left") if cut.gaps is Gaps.LEFT else msg("go right")
    if axis == 0:
        return [*marks, Label(left / 2 + right / 2, bottom, text, ACCENT, (0, 1), "pill")]
    return [*marks, Label(right, bottom, text, ACCENT, (-1, 1), "pill")]


def _card_places(moment: Moment, box: Floats, axis: int, side: int) -> list[Place]:
    """In the corners of one side, along its edges, and then just outside it.

    A card stays on its own side of the cut even if that side is too small to hold it.
    """
    plane, (left, bottom, right, top) = moment.plane, box.tolist()
    inside = [[(left, 1), (right, -1)], [(bottom, 1), (top, -1)]]
    outside = [[(left, -1), (right, 1)], [(bottom, -1), (top, 1)]]
    outside[axis] = [outside[axis][side]]
    shown, middles = (plane.x, plane.y)[axis], (box[:2] / 2 + box[2:] / 2).tolist()
    if box[axis + 2] - box[axis] < (shown.high - shown.low) * CARD_SHARE[axis]:
        inside[axis] = [inside[axis][1 - side]]
    else:
        inside[axis].append((middles[axis], 0))
    inside[1 - axis].append((middles[1 - axis], 0))
    inside[1].sort(key=lambda own: own[1] >= 0)
    pairs = ((inside[0], inside[1]), (outside[0], inside[1]), (inside[0], outside[1]))
    return [(x, y, (across, up)) for xs, ys in pairs for y, up in ys for x, across in xs]


def _pill_places(box: Floats, axis: int, at: float) -> list[Place]:
    """At either end of a cut's line, just past its ends, and then along it."""
    left, bottom, right, top = box.tolist()
    first, last, way = (right, left, -1) if axis else (bottom, top, 1)
    along = [(first, way), (last, -way), (first, -way), (last, way)]
    along += [(first + (last - first) * share, 0) for share in (0.25, 0.5, 0.75)]
    return [(own, at, (side, 0)) if axis else (at, own, (0, side)) for own, side in along]


def outline(moment: Moment, boxes: Floats) -> list[Mark]:
    if not moment.plane.axes:
        return []
    sides = [[0, 1, 2, 1], [2, 1, 2, 3], [2, 3, 0, 3], [0, 3, 0, 1]]
    ends = _within_axes(moment, boxes)[:, sides].reshape(-1, 4)
    return [Segments(ends, Stroke(ACCENT, 4, label=msg("this node")))]


def _drawn_at(moment: Moment, cut: Cut) -> float:
    """A cut that only parts the gaps from the values runs along the gutter's edge."""
    edge = moment.plane.gutter_edges[moment.plane.axes.index(cut.feature)]
    return float(edge) if cut.gaps is Gaps.ALONE else cut.threshold


def cut_marks(moment: Moment, edges: Floats, cut: Cut, is_mine: bool) -> list[Mark]:
    step, axes, search = moment.step, moment.plane.axes, search_of(moment)
    axis = axes.index(cut.feature)

    def line(own: Cut) -> Floats:
        return cut_lines(
            edges[None], np.array([axes.index(own.feature)]), np.array([_drawn_at(moment, own)])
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
    ends = line(cut)
    marks.append(Segments(ends, stroke, grows=True, key=f"cut {node_of(moment)} {axis}"))

    at, state = _drawn_at(moment, cut), moment.state
    text: Text = cut.written + " " + "↔↕"[axis]
    if cut.gaps is Gaps.ALONE:
        text = msg("missing or not")
    if is_mine and rival and search:
        score, best = (shown_score(state, search.node, own.score) for own in (cut, rival))
        scores = {"score": score, "best": best}
        text = msg("{at} scores {score}; the best, {best}", at=text, **scores)
    (x, y, way), *others = _pill_places(_within_axes(moment, edges), axis, at)
    marks.append(Roaming(x, y, text, ACCENT, way, "pill", others=others))
    halves = _within_axes(moment, _halves(edges, axis, cut.threshold))
    if cut.gaps is Gaps.ALONE:
        halves[1] = halves[0]
        halves[0, axis], halves[1, axis + 2] = (halves[0, axis] + halves[0, axis + 2]) / 2, at
    for side, own in enumerate((cut.left, cut.right)):
        (x, y, way), *others = _card_places(moment, halves[side], axis, side)
        title, contents = side_title(state, cut, side), side_contents(state, own)
        marks.append(Roaming(x, y, title, INK, way, "card", contents, others=others))

    def drag(x: float, y: float) -> Scene:
        at = float(np.clip((x, y)[axis], edges[axis], edges[axis + 2]))
        return with_own_cut(moment, cut.feature, at)

    hint = msg("Drag to try a threshold of your own.")
    handle = Handle(ends.reshape(2, 2), drag, hint, "y" if axis else "x", moment.position.address)
    return [*marks, handle]
