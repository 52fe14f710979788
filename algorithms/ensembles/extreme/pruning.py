"""The pruning of a round's tree, one split at a time."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from algorithms.core.formula import formula
from algorithms.core.messages import Message, contrast, msg, plural
from algorithms.core.run import Run
from algorithms.ensembles.extreme import lines
from algorithms.ensembles.extreme.growing import ByGain
from algorithms.ensembles.extreme.state import gains_of, weighed
from algorithms.trees.cart.inspector import path
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import NodeStep, TreeStep


@dataclass(frozen=True, eq=False)
class Pruning(ByGain):
    gamma: float


class Unpruned(Pruning):
    LINE = lines.GROWN

    @property
    def title(self) -> Message:
        return msg("The grown tree")

    @property
    def text(self) -> Message:
        return plural(
            "The tree was grown with no thought of γ. Now its {n} split must be worth γ = {gamma}.",
            "The tree was grown with no thought of γ. Now each of its {n} splits must be worth "
            "γ = {gamma}, starting from the leaves.",
            len(self.state.leaves) - 1,
            gamma=float(self.gamma),
        )


@dataclass(frozen=True, eq=False)
class Weighed(Pruning, NodeStep):
    node: int
    goes: bool

    LINE = lines.WEIGH
    is_key = True

    @property
    def number(self) -> int:
        return self.node

    @property
    def gain(self) -> float:
        return float(gains_of(self.state.tree.arrays)[self.node])

    @property
    def title(self) -> Message:
        return msg("Node {node}", node=self.node)

    @property
    def text(self) -> Message:
        gain, gamma = contrast(self.gain, self.gamma)
        values = {"node": self.node, "gain": gain, "gamma": gamma}
        if self.goes:
            return msg(
                "The split of node {node} gains {gain}, less than γ = {gamma}. It is undone, and "
                "the node is a leaf again, with an output of {output}.",
                output=self.state.tree.nodes[self.node].value,
                **values,
            )
        if self.gain < self.gamma and gain != gamma:
            return msg(
                "The split of node {node} gains only {gain}, less than γ = {gamma}. It stays all "
                "the same, because a split under it stays.",
                **values,
            )
        return msg(
            "The split of node {node} gains {gain}, which is at least γ = {gamma}. It stays.",
            **values,
        )

    @property
    def formula(self) -> str:
        return margin_formula(self.gain, self.gamma)

    @property
    def decision(self) -> Hashable:
        return self.node, self.goes


class Finished(Pruning):
    LINE = lines.EACH_SPLIT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        return plural(
            "Done: every split has been weighed, and {n} leaf is left.",
            "Done: every split has been weighed, and {n} leaves are left.",
            len(self.state.leaves),
        )


def margin_formula(gain: float, gamma: float) -> str:
    return formula(r"\Delta S-\gamma=$gain-$gamma=$left", gain=gain, gamma=gamma, left=gain - gamma)


def pruning_steps(state: TreeState, gamma: float) -> Iterator[TreeStep]:
    yield Unpruned(state, 0.0, gamma)
    for node, goes in weighed(state.tree, gamma):
        state = replace(state, pruned=state.pruned + goes)
        yield Weighed(state, 0.0, gamma, node, goes)
    yield Finished(state, 0.0, gamma)


def changes(run: Run, row: int) -> list[int]:
    """Each pruning that takes the row's leaf away."""
    above = path(run[0].state, run.data.points[row])
    undone = ((index, step) for index, step in enumerate(run) if isinstance(step, Weighed))
    return [index for index, step in undone if step.goes and step.node in above]
