"""A tree as a diagram, and as text."""

from typing import Any

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import Text, msg, number, plural
from algorithms.trees.cart.finer import Trial
from algorithms.trees.cart.inspector import path as path_of
from algorithms.trees.cart.search import Cut
from algorithms.trees.cart.state import TreeState
from algorithms.trees.tree import goes_left
from visualiser.figures.figure import Cell, Diagram, Figure, NodeCard, Sheet
from visualiser.figures.marks import Ink
from visualiser.views.shared.rows import RAMP, group_marker, shades
from visualiser.views.shared.view import Moment
from visualiser.views.tree.focus import node_of, own_cut
from visualiser.views.tree.wording import measure, node_details, node_facts, side_test

# The two children of a cut that is only being tried.
TRIED = (-1, -2)


def as_diagram(moment: Moment) -> Figure:
    state: TreeState = moment.state
    node = node_of(moment)
    tried = (own_cut(moment) or moment.step.cut) if isinstance(moment.step, Trial) else None
    if moment.selected is not None and tried is None:
        node = path_of(state, state.data.points[moment.selected])[-1]
    elif moment.probe is not None and tried is None:
        node = path_of(state, moment.probe)[-1]
    return diagram_of(state, state.answers, node, tried)


def diagram_of(
    state: TreeState,
    answers: Any,
    current: int | None = None,
    tried: Cut | None = None,
    outer_rows: Ints | None = None,
) -> Diagram:
    """`outer_rows` are the rows' numbers on the stage, if the tree has only some of them."""
    data, tree, (arrays, is_split, _) = state.data, state.tree, state.shape
    numbered = np.arange(len(data.points)) if outer_rows is None else outer_rows

    def children(node: int) -> tuple[int, int] | None:
        if node == current and tried:
            return TRIED
        return (
            (int(arrays.left[node]), int(arrays.left[node]) + 1)
            if node >= 0 and is_split[node]
            else None
        )

    def mix(value: Any) -> list[tuple[Ink, float]]:
        if data.task == "regression":
            return [(RAMP[int(shades(np.asarray(value), data))], 1.0)]
        counts = value.tolist()
        return [(k, count / sum(counts)) for k, count in enumerate(counts) if count] or [
            ("faint", 1.0)
        ]

    def card(node: int) -> NodeCard:
        if node < 0 and tried:
            side = (tried.left, tried.right)[TRIED.index(node)]
            rows = plural("{n} row", "{n} rows", side.size)
            condition = side_test(state, tried, TRIED.index(node))
            return NodeCard(
                number(measure(state, side)),
                [rows, str(side.size)],
                mix(side.value),
                condition,
                is_tentative=True,
            )
        own = tree.nodes[node]
        heading: Text = data.outcome(answers[node])
        kind = msg("leaf") if node < state.decided else msg("open")
        if children(node):
            feature = tried.feature if node == current and tried else int(arrays.feature[node])
            heading, kind = msg("{feature}?", feature=data.features[feature]), msg("decision")
        kind = msg("root") if node == 0 else kind
        details = node_details(state, node, kind, bool(is_split[node]))
        tip = msg(
            "Node {node} ({kind}): {heading} {facts}",
            node=node,
            kind=kind,
            heading=heading if children(node) else msg("{answer},", answer=heading),
            facts=node_facts(state, own),
        )
        is_class = data.task == "classification" and not children(node)
        brief = str(data.classes[int(answers[node])]) if is_class else ""
        test = state.test(node) if node else ""
        return NodeCard(heading, details, mix(own.value), test, tip, brief=brief)

    def rows(node: int) -> Ints:
        if node >= 0 or not tried or current is None:
            return numbered[state.holds(node)]
        is_left = goes_left(data.points[:, tried.feature], tried.threshold, tried.gaps)
        return numbered.compress(state.holds(current) & (is_left == (node == TRIED[0])))

    def holding(row: int) -> list[int]:
        return [
            node
            for own in np.flatnonzero(numbered == row)
            for node in path_of(state, data.points[own])
        ]

    path = [] if current is None else [current, *tree.ancestors(current)][::-1]
    levels = int(arrays.depth[-1]) + 1
    hint = msg("Scroll to zoom, drag to move, click a node to fold it.")
    if state.splitter.rows.with_gaps:
        hint = msg("NA marks the way that a missing value goes.")
    return Diagram(children, card, rows, holding, path, levels, hint=hint)


def as_text(moment: Moment) -> Figure:
    state: TreeState = moment.state
    listed, data, node = state.outline(), state.data, node_of(moment)

    def line(index: int) -> list[Text | Cell]:
        own = listed[index]
        depth = state.tree.nodes[own].depth
        indent = "│  " * min(depth - 1, 12) + "├ " if own else ""
        condition = f"{indent}{state.condition(own) if own else msg('all rows')}"
        if state.shape[1][own]:
            return [condition, ""]
        marker = group_marker(int(state.answers[own])) if data.task == "classification" else None
        return [condition, Cell(data.outcome(state.answers[own]), marker=marker)]

    return Sheet(
        (),
        len(listed),
        line,
        listed.index(node) if node in listed else None,
        lambda index: np.flatnonzero(state.holds(listed[index])),
        lambda row: [listed.index(own) for own in path_of(state, data.points[row])],
        word_columns=2,
    )
