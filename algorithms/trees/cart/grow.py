"""Growing a tree, one node at a time, and pruning it back."""

import heapq
from collections import deque
from collections.abc import Iterator

import numpy as np

from algorithms.core.arrays import TIE, Ints
from algorithms.core.dataset import Dataset
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import Divided, MadeLeaf, Pruned, Started, Stopped, TreeStep
from algorithms.trees.splitter import Best, Rules, Splitter, parted
from algorithms.trees.tree import Leaf, Node, Tree


def grow(data: Dataset, splitter: Splitter, ccp_alpha: float = 0.0) -> Iterator[TreeStep]:
    describe, everything = splitter.criterion.describe, splitter.rows.order
    tree = Tree(Node(0, 0, data.train_rows, *describe(everything[0])))
    impurity = tree.nodes[0].impurity
    state = TreeState(data, tree, splitter)
    mixed_leaves = int(impurity > 0)
    yield Started(state, impurity)

    # Each open node's rows, sorted by each feature, or else the rule that will make it a leaf.
    open_nodes: deque[Ints | Leaf] = deque(
        [stopping_rule(tree.nodes[0], splitter.rules) or everything]
    )
    is_left = np.empty(data.train_rows, dtype=bool)
    for number, node in enumerate(tree.nodes):
        order = open_nodes.popleft()
        state = TreeState(data, tree, splitter, number + 1)
        best = order if isinstance(order, Leaf) else best_cut(number, node, order, splitter)
        if isinstance(best, Leaf):
            tree.decisions.append(best)
            yield MadeLeaf(state, impurity)
            continue

        assert not isinstance(order, Leaf)
        feature, place, gain, tied = best
        split, left, right = splitter.divide(feature, order[feature], place, len(tree.nodes), tied)
        children = [
            Node(number, node.depth + 1, len(rows), *describe(rows)) for rows in (left, right)
        ]
        stops = [stopping_rule(child, splitter.rules) for child in children]
        if stops[0] and stops[1]:
            open_nodes += (stops[0], stops[1])
        else:
            is_left[left], is_left[right] = True, False
            left, right = parted(order, is_left)
            open_nodes += (stops[0] or left, stops[1] or right)
        tree.nodes += children
        tree.decisions.append(split)
        # A running total is a little off through rounding, which would show once it reaches 0.
        mixed_leaves += (children[0].impurity > 0) + (children[1].impurity > 0) - 1
        impurity = max(0.0, impurity - gain / tree.nodes[0].weight) if mixed_leaves else 0.0
        yield Divided(state, impurity)

    if ccp_alpha > 0:
        for node_number, alpha, leaves, added in weakest_links(tree):
            if alpha > ccp_alpha * (1 + TIE):
                break
            tree.pruned.append(node_number)
            state = TreeState(data, tree, splitter, state.decided, len(tree.pruned))
            impurity += added
            yield Pruned(state, impurity, alpha, leaves, ccp_alpha)
    yield Stopped(state, impurity)


def stopping_rule(node: Node, rules: Rules) -> Leaf | None:
    if node.impurity <= rules.purity:
        return Leaf.PURE
    if node.depth == rules.max_depth:
        return Leaf.TOO_DEEP
    if node.size < rules.min_samples_split or node.size < 2 * rules.min_samples_leaf:
        return Leaf.TOO_SMALL
    return None


def best_cut(number: int, node: Node, order: Ints, splitter: Splitter) -> Best | Leaf:
    best = splitter.best(node, order, number)
    if best is None:
        return Leaf.NO_CUT
    return best if splitter.is_enough(node, best[2]) else Leaf.TOO_LITTLE_GAIN


def weakest_links(tree: Tree) -> Iterator[tuple[int, float, int, float]]:
    """Branches in the order that pruning takes them: the node, its α, its leaves, what it removed.

    A branch's α is the impurity that it removes, for each leaf that it adds.
    """
    arrays = tree.arrays
    as_leaf: list[float] = (arrays.size * arrays.impurity / arrays.size[0]).tolist()
    as_branch, leaves, left = as_leaf[:], [1] * len(as_leaf), arrays.left.tolist()
    for node in arrays.splits[::-1].tolist():
        children = slice(left[node], left[node] + 2)
        as_branch[node], leaves[node] = sum(as_branch[children]), sum(leaves[children])

    def alpha(node: int) -> float:
        return max(0.0, (as_leaf[node] - as_branch[node]) / (leaves[node] - 1))

    def rank(node: int) -> tuple[float, int]:
        """Rounded, so that of two that are equal on paper the first is taken."""
        return float(f"{alpha(node):.11e}"), node

    waiting = sorted(map(rank, arrays.splits.tolist()))
    while leaves[0] > 1:
        noted, weakest = heapq.heappop(waiting)
        if leaves[weakest] == 1:
            continue
        # A cut can only raise the α of the branches above it, so theirs are renewed when met.
        if (renewed := rank(weakest))[0] > noted:
            heapq.heappush(waiting, renewed)
            continue
        removed, count = as_leaf[weakest] - as_branch[weakest], leaves[weakest]
        yield weakest, alpha(weakest), count, removed
        branch = [weakest]
        for inner in branch:
            if leaves[inner] > 1:
                leaves[inner] = 1
                branch += [left[inner], left[inner] + 1]
        for above in tree.ancestors(weakest):
            as_branch[above] += removed
            leaves[above] -= count - 1
