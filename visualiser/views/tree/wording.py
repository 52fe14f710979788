"""What a tree's pictures call things. Its criterion decides: impurity, weights or gain."""

from typing import Any

import numpy as np

from algorithms.core.messages import Text, msg, number, plural
from algorithms.trees.cart.search import Cut, Side
from algorithms.trees.cart.state import TreeState, branch_test
from algorithms.trees.criteria import WeightedGini
from algorithms.trees.similarity import Similarity, gain_of, similarity
from algorithms.trees.tree import Node
from visualiser.figures.marks import Marker
from visualiser.views.shared.rows import group_marker

CLASSES_ON_A_CARD = 4
MEASURES = {"G": msg("Gini"), "H": msg("entropy"), "E": msg("error"), "S": msg("similarity")}


def goes_by_gain(state: TreeState) -> bool:
    return isinstance(state.splitter.criterion, Similarity)


def goes_by_weight(state: TreeState) -> bool:
    return isinstance(state.splitter.criterion, WeightedGini)


def shown_score(state: TreeState, node: Node, score: Any) -> Any:
    """The score of a cut, or of many, as the captions give it."""
    return gain_of(node, score) if goes_by_gain(state) else score


def measure(state: TreeState, node: Node | Side) -> float:
    return float(similarity(node) if goes_by_gain(state) else node.impurity)


def side_test(state: TreeState, cut: Cut, side: int) -> Text:
    return branch_test(side, cut.written, cut.gaps, cut.feature in state.splitter.rows.with_gaps)


def side_title(state: TreeState, cut: Cut, side: int) -> Text:
    return msg(
        "{test}: {criterion} {amount}",
        test=side_test(state, cut, side),
        criterion=MEASURES[state.splitter.criterion.symbol],
        amount=measure(state, (cut.left, cut.right)[side]),
    )


def side_contents(state: TreeState, side: Side) -> list[tuple[Marker | None, Text]]:
    if goes_by_gain(state):
        values = {"n": side.size, "cover": side.weight, "output": side.value}
        return [(None, msg("rows: {n}, H = {cover}, output {output}", **values))]
    if state.data.task == "regression":
        return [(None, msg("rows: {n}, mean {mean}", n=side.size, mean=float(side.value)))]
    present = np.flatnonzero(side.value)
    most = np.sort(present[np.argsort(-side.value[present], kind="stable")][:CLASSES_ON_A_CARD])
    counts: list[tuple[Marker | None, Text]]
    counts = [(group_marker(int(k)), number(side.value[k])) for k in most]
    return counts + [(None, "…")] * (len(present) > len(most))


def node_details(state: TreeState, node: int, kind: Text, is_split: bool) -> list[Text]:
    """From the fullest wording to the shortest."""
    own = state.tree.nodes[node]
    amount: Text = plural("{n} row", "{n} rows", own.size)
    bare = str(own.size)
    if goes_by_weight(state):
        amount, bare = msg("weight {weight}", weight=own.weight), number(own.weight, 2)
    elif goes_by_gain(state) and is_split:
        gain = _gain(state, node)
        amount, bare = msg("gain {gain}", gain=gain), number(gain, 2)
    shortened = [msg("{kind} · {amount}", kind=kind, amount=bare)] * (bare == str(own.size))
    return [
        msg("{kind} {node} · {amount}", kind=kind, node=node, amount=amount),
        msg("{kind} · {amount}", kind=kind, amount=amount),
        *shortened,
        amount,
        bare,
    ]


def node_facts(state: TreeState, node: Node) -> Text:
    rows = plural("{n} row", "{n} rows", node.size)
    if goes_by_gain(state):
        values = {"cover": node.weight, "similarity": similarity(node)}
        return msg("{rows}, cover {cover}, similarity {similarity}", rows=rows, **values)
    if goes_by_weight(state):
        rows = msg("{rows}, weight {weight}", rows=rows, weight=node.weight)
    return msg("{rows}, impurity {impurity}", rows=rows, impurity=node.impurity)


def _gain(state: TreeState, node: int) -> float:
    nodes, left = state.tree.nodes, state.tree.split(node).left
    return float(similarity(nodes[left]) + similarity(nodes[left + 1]) - similarity(nodes[node]))
