"""A row's path down the tree."""

from algorithms.core.arrays import Floats
from algorithms.core.messages import Message, msg, number_within, plural
from algorithms.core.run import Run
from algorithms.trees.cart.state import TreeState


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
    values = {
        "node": node,
        "feature": state.data.features[split.feature],
        "value": number_within(value, abs(value - split.threshold) / 2),
        "threshold": split.written,
    }
    if value <= split.threshold:
        return msg("Node {node}: its {feature}, {value}, is ≤ {threshold}. Go left.", **values)
    return msg("Node {node}: its {feature}, {value}, is > {threshold}. Go right.", **values)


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
