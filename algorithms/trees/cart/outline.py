"""A grown tree that can give its steps again. The steps themselves would keep its data alive."""

from collections.abc import Generator, Iterator, Mapping
from typing import NamedTuple

from algorithms.core.dataset import Dataset
from algorithms.trees.cart.grow import grow
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import TreeStep
from algorithms.trees.splitter import Splitter
from algorithms.trees.tree import Tree

# Kinds of step that stand in for the grower's, to tell the same decisions in other terms.
Telling = Mapping[type[TreeStep], type[TreeStep]]

# Growing pauses after each node of a table this large, and otherwise after this many nodes.
LARGE_TABLE, NODES_AT_ONCE = 20_000, 100


class Outline(NamedTuple):
    tree: Tree
    # Each step's kind, how many nodes were decided, and the impurity left.
    moves: list[tuple[type[TreeStep], int, float]]

    def steps(self, data: Dataset, splitter: Splitter, telling: Telling) -> Iterator[TreeStep]:
        for kind, decided, impurity in self.moves:
            yield telling.get(kind, kind)(TreeState(data, self.tree, splitter, decided), impurity)


def outlined(data: Dataset, splitter: Splitter) -> Generator[None, None, Outline]:
    moves, is_large = [], data.points.size > LARGE_TABLE
    for step in grow(data, splitter):
        moves.append((type(step), step.state.decided, step.impurity_left))
        if is_large or len(moves) % NODES_AT_ONCE == 0:
            yield
    return Outline(step.state.tree, moves)
