"""A row's path down the tree."""

import math

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, number_within, plural, sentences
from algorithms.core.run import Run
from algorithms.trees.cart.state import TreeState
from algorithms.trees.tree import Gaps, goes_left, signs


def path(state: TreeState, point: Floats) -> list[int]:
    """From the root to the point's leaf."""
    leaf = int(state.leaves_of(point[None])[0])
    return [leaf, *state.tree.ancestors(leaf)][::-1]


def ask(state: TreeState, point: Floats) -> list[Message]:
    *above, leaf = path(state, point)
    answer = plural(
        "The tree predicts {answer}, from the {n} training row in node {node}.",
        "The tree predicts {answer}, from the {n} training rows in node {node}.",
        state.tree.nodes[leaf].size,
        answer=state.data.outcome(state.answers[leaf]),
        node=leaf,
    )
    return [answer, *(_turn(state, node, point) for node in above)]


def _turn(state: TreeState, node: int, point: Floats) -> Message:
    split = state.tree.split(node)
    value = float(point[split.feature])
    is_left = bool(goes_left(value, split.threshold, split.gaps))
    way = msg("Go left.") if is_left else msg("Go right.")
    values = {"node": node, "feature": state.data.features[split.feature]}
    if math.isnan(value):
        missing = msg("Node {node}: its {feature} is missing, so it takes the default.", **values)
        return sentences(missing, way)
    if split.gaps is Gaps.ALONE and is_left:
        return sentences(msg("Node {node}: its {feature} is not missing.", **values), way)
    test = msg(
        "Node {node}: its {feature}, {value}, is {sign} {threshold}.",
        value=number_within(value, abs(value - split.threshold) / 2),
        sign=signs(split.gaps)[not is_left],
        threshold=split.written,
        **values,
    )
    return sentences(test, way)


def why(state: TreeState, row: int) -> list[Message]:
    return ask(state, state.data.points[row])


def changes(run: Run, row: int) -> list[int]:
    """Each split that sends the row on, and each pruning that takes its leaf away."""
    last: TreeState = run[-1].state
    grown = TreeState(last.data, last.tree, last.splitter, last.decided)
    above = set(path(grown, last.data.points[row])[:-1])
    pruned = last.tree.pruned[: last.pruned]
    prunings = [last.decided + 1 + turn for turn, node in enumerate(pruned) if node in above]
    return [node + 1 for node in sorted(above)] + prunings
