"""The dendrogram, as far as it has grown, whole or truncated."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.clustering.agglomerative.finer import Compared
from algorithms.clustering.agglomerative.state import AgglomerativeState
from algorithms.clustering.agglomerative.steps import Cut, Started
from algorithms.core.arrays import Flags, Floats, Ints
from algorithms.core.messages import Message, Text, msg, number
from visualiser.figures.figure import Axis, Figure, Offer, Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    MUTED,
    Handle,
    Label,
    Mark,
    Segments,
    Spots,
    Stroke,
)
from visualiser.scenes.scene import END
from visualiser.views.agglomerative.layout import Layout, layout_of
from visualiser.views.shared.charts import highest, level
from visualiser.views.shared.view import Moment

MOST_NAMED = 30
FINEST = 2_000

# From each merge's place from the last, and its depth: whether it is drawn.
TRUNCATIONS: list[tuple[Message, Callable[[Ints, Ints], Flags]]] = [
    (msg("whole tree"), lambda from_last, depth: depth >= 0),
    (msg("last {n} clusters", n=30), lambda from_last, depth: from_last < 29),
    (msg("last {n} clusters", n=10), lambda from_last, depth: from_last < 9),
    (msg("top {n} levels", n=4), lambda from_last, depth: depth < 4),
    (msg("top {n} levels", n=2), lambda from_last, depth: depth < 2),
]


class Drawing(NamedTuple):
    leaves: Ints
    # The merges that are drawn, in their order, and for each: left, left's foot, right, right's.
    merges: Ints
    legs: Floats
    # For every cluster.
    x: Floats
    # All the lines, in the merges' order; which of `merges` each is for; and one row under it.
    lines: Floats
    line_merges: Ints
    line_rows: Ints


def _drawing(state: AgglomerativeState, layout: Layout, truncation: int) -> Drawing:
    rows, count = state.merges.rows, len(layout.size) - state.merges.rows
    drawn = np.flatnonzero(TRUNCATIONS[truncation][1](np.arange(count)[::-1], layout.depth[rows:]))
    parts = state.merges.matrix[drawn, :2].astype(np.intp)
    shown = np.union1d(parts, np.flatnonzero(layout.depth == 0))
    leaves = np.setdiff1d(shown, rows + drawn)
    leaves = leaves[np.argsort(layout.start[leaves])]
    x, foot = np.full(len(layout.size), np.nan), layout.height.copy()
    x[leaves], foot[leaves] = np.arange(len(leaves)), 0
    places = x.tolist()
    for merge, (first, second) in zip(drawn.tolist(), parts.tolist(), strict=True):
        places[rows + merge] = (places[first] + places[second]) / 2
    x, (first, second) = np.array(places), parts.T
    legs = np.column_stack([x[first], foot[first], x[second], foot[second]])
    lines, owners = _brackets(legs, layout.height[rows + drawn]), np.arange(len(drawn)).repeat(3)
    # A bracket much narrower than a pixel looks just like its longer leg.
    is_wide, left_is_longer = (
        legs[:, 2] - legs[:, 0] > len(leaves) / FINEST,
        legs[:, 1] <= legs[:, 3],
    )
    needed = np.column_stack([is_wide | left_is_longer, is_wide | ~left_is_longer, is_wide]).ravel()
    under = layout.order[layout.start[rows + drawn]]
    return Drawing(leaves, drawn, legs, x, lines[needed], owners[needed], under[owners[needed]])


def _brackets(legs: Floats, heights: Floats) -> Floats:
    """Three segments for each merge. The legs start at their feet, so that they grow upwards."""
    left, left_foot, right, right_foot = legs.T
    corners = (left, left_foot, left, heights, right, right_foot, right, heights)
    return np.column_stack([*corners, left, heights, right, heights]).reshape(-1, 4)


def dendrogram(moment: Moment) -> Figure:
    state: AgglomerativeState = moment.state
    step, layout, rows = moment.step, layout_of(state), state.merges.rows
    drawing = state.data.remember(
        "brackets", (layout, moment.choice), lambda: _drawing(state, layout, moment.choice)
    )
    heights = layout.height[rows + drawing.merges]
    made = int(np.searchsorted(drawing.merges, state.merged))
    width = 3.0 if len(drawing.leaves) <= 30 else 1.5
    grown = int(np.searchsorted(drawing.line_merges, made))
    colours = (layout.ink % 10).take(state.owners.take(drawing.line_rows[:grown]))
    marks: list[Mark] = [
        Segments(drawing.lines[:grown].compress(colours == colour, axis=0), Stroke(colour, width))
        for colour in np.flatnonzero(np.bincount(colours)).tolist()
    ]

    if isinstance(step, Cut):
        marks.append(Segments(drawing.lines[grown:], Stroke(FAINT, width)))
        marks += _cut(moment, step)
        made = len(heights)
    elif isinstance(step, Compared):
        marks.append(level(step.link.distance, Stroke(ACCENT, 1.5, dashed=True)))
        marks.append(Label(np.inf, step.link.distance, number(step.link.distance), ACCENT))
    elif made and drawing.merges[made - 1] == state.merged - 1:
        this, height = slice(made - 1, made), float(heights[made - 1])
        ends = _brackets(drawing.legs[this], heights[this])
        marks.append(Segments(ends, Stroke(ACCENT, width + 2), grows=True, key=f"bar {made}"))
        inverted = height < drawing.legs[made - 1, 1::2].max()
        text = msg("{height}: an inversion", height=height) if inverted else number(height)
        marks.append(Label(drawing.x[rows + state.merged - 1], height, text, ACCENT))
    elif isinstance(step, Started):
        middle = (len(drawing.leaves) - 1) / 2, highest(layout.height) / 2
        marks.append(Label(*middle, msg("Each merge will add a bar."), MUTED, (0, 0), "quiet"))
    marks.append(_spots(state, layout, drawing, made))

    names = [_leaf_name(state, layout, leaf) for leaf in drawing.leaves[: MOST_NAMED + 1]]
    ticks = [(float(x), name) for x, name in enumerate(names)] if len(names) <= MOST_NAMED else ()
    x_label = None if state.data.lettered else msg("rows, or (how many)") if ticks else msg("rows")
    by_height = isinstance(step, Cut) and step.threshold is not None
    back = Offer(msg("Cut by count"), moment.scene.with_parameter("distance_threshold", None))
    return Plot(
        Axis(x_label, -0.6, len(drawing.leaves) - 0.4, ticks),
        Axis.up_to(msg("distance at the merge"), highest(layout.height), 0.16),
        marks,
        offers=[back] if by_height else [],
    )


def _leaf_name(state: AgglomerativeState, layout: Layout, leaf: int) -> str:
    if leaf >= state.merges.rows:
        return f"({layout.size[leaf]})"
    return state.data.letter(leaf) if state.data.lettered else str(state.data.source_rows[leaf])


def _cut(moment: Moment, step: Cut) -> list[Mark]:
    height = min(step.height, highest(layout_of(step.state).height) * 1.13)
    return [
        level(height, Stroke(ACCENT, 2.5, dashed=True)),
        Label(np.inf, height, msg("cut {height} ↕", height=step.height), ACCENT, (-1, 0), "pill"),
        Handle(
            np.array([[-np.inf, height], [np.inf, height]]),
            lambda x, y: moment.scene.with_parameter(
                "distance_threshold", float(f"{max(y, 0):.3g}")
            ),
            msg("Drag the cut up or down."),
            "y",
            END,
        ),
    ]


def _spots(state: AgglomerativeState, layout: Layout, drawing: Drawing, made: int) -> Spots:
    bars = state.merges.rows + drawing.merges[:made]
    clusters = np.concatenate([drawing.leaves, bars])
    lefts = np.concatenate([drawing.x[drawing.leaves], drawing.legs[:made, 0]])
    rights = np.concatenate([drawing.x[drawing.leaves], drawing.legs[:made, 2]])
    heights = np.concatenate([np.zeros(len(drawing.leaves)), layout.height[bars]])

    def holding(row: int) -> list[int]:
        along = (
            layout.start[row] - layout.start[clusters] if row < state.merges.rows else -clusters - 1
        )
        return [int(k) for k in np.flatnonzero((along >= 0) & (along < layout.size[clusters]))[:40]]

    def tip(index: int) -> Text:
        if (cluster := clusters[index]) < state.merges.rows:
            return state.data.name(cluster)
        return msg("{n} rows, merged at {d}", n=layout.size[cluster], d=layout.height[cluster])

    edges = np.column_stack([lefts, heights, rights, heights])
    return Spots(edges, lambda index: layout.members(clusters[index]), holding, tip)
