"""The top-level steps of a tree, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from algorithms.core.formula import formula
from algorithms.core.memory import recent
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.scores import verdict
from algorithms.core.step import LazySteps, Step
from algorithms.trees.cart import lines
from algorithms.trees.cart.finer import (
    FeaturesDrawn,
    FeatureTried,
    impurity_formula,
    named,
    weighted_formula,
)
from algorithms.trees.cart.search import Cut, Search, Side
from algorithms.trees.cart.state import TreeState
from algorithms.trees.tree import Leaf, Node

# In a big tree, a clicker stops only at the splits of the top levels.
KEY_DEPTH = 2


@dataclass(frozen=True, eq=False)
class TreeStep(Step[TreeState]):
    impurity_left: float

    @property
    def objective(self) -> float:
        return self.impurity_left

    @property
    def criterion(self) -> Message:
        return self.state.splitter.criterion.label


class Started(TreeStep):
    LINE = lines.ROOT

    @property
    def title(self) -> Message:
        return msg("The root")

    @property
    def text(self) -> Message:
        root = self.state.tree.nodes[0]
        return plural(
            "The only training row starts in one node, the root, which would predict {answer}.",
            "All {n} training rows start in one node, the root, which predicts {answer}. Splits "
            "will lower its {criterion} ({meaning}), now {impurity}.",
            root.size,
            answer=self.state.data.outcome(self.state.answers[0]),
            criterion=self.criterion,
            meaning=self.state.splitter.criterion.meaning,
            impurity=root.impurity,
        )

    @property
    def formula(self) -> str:
        return impurity_formula(self.state, 0)


class NodeStep(TreeStep):
    """A step that is about one node."""

    @property
    def number(self) -> int:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Decided(NodeStep):
    # True for the copy that ends this step's own finer steps.
    is_conclusion: bool = False

    FEATURE_STEP: ClassVar[type[FeatureTried]] = FeatureTried

    @property
    def number(self) -> int:
        return self.state.decided - 1

    @property
    def node(self) -> Node:
        return self.state.tree.nodes[self.number]

    @recent
    def search(self) -> Search:
        return Search(self.state, self.number)

    @property
    def title(self) -> Message:
        if self.is_conclusion:
            return msg("the decision")
        return plural(
            "Node {node} ({n} row)", "Node {node} ({n} rows)", self.node.size, node=self.number
        )

    @property
    def has_inside(self) -> bool:
        unsearched = (Leaf.PURE, Leaf.TOO_DEEP, Leaf.TOO_SMALL)
        return not self.is_conclusion and self.state.tree.decisions[self.number] not in unsearched

    @property
    def inside(self) -> Sequence[Step[Any]]:
        if not self.has_inside:
            return ()
        search, draws = self.search, int(self.state.splitter.draws_features)

        def step(index: int) -> Step[Any]:
            if index < draws:
                return FeaturesDrawn(search.state, search)
            if index < draws + len(search.features):
                return self.FEATURE_STEP(search.state, search, search.features[index - draws])
            return type(self)(self.state, self.impurity_left, is_conclusion=True)

        return LazySteps(draws + len(search.features) + 1, step)


class Divided(Decided):
    LINE = lines.SPLIT

    @property
    def cut(self) -> Cut:
        split = self.state.tree.split(self.number)
        left, right = (
            Side(*child[2:]) for child in self.state.tree.nodes[split.left : split.left + 2]
        )
        return Cut(split.feature, split.threshold, split.written, left, right, split.gaps)

    @property
    def parting(self) -> Message:
        cut = self.cut
        return msg(
            "Node {node} splits at {feature} ≤ {threshold}, sending {left} of its rows left and "
            "{right} right.",
            node=self.number,
            feature=self.state.data.features[cut.feature],
            threshold=cut.written,
            left=cut.left.size,
            right=cut.right.size,
        )

    @property
    def text(self) -> Message:
        before, after = contrast(self.node.impurity, self.cut.score)
        values = {"criterion": self.criterion, "before": before, "after": after}
        if self.state.splitter.draws_features:
            why = msg(
                "It drew {names}; its {criterion} goes from {before} to {after}.",
                names=named(self.state, self.search.features),
                **values,
            )
        elif before == after:
            why = msg("No cut lowers its {criterion} of {before}, but a later one may.", **values)
        elif self.state.tree.split(self.number).tied:
            why = msg(
                "Its {criterion} falls from {before} to {after}; another cut ties, and the "
                "first wins.",
                **values,
            )
        else:
            why = msg(
                "Its {criterion} falls from {before} to {after}, and no other cut does as well.",
                **values,
            )
        return sentences(self.parting, why)

    @property
    def formula(self) -> str:
        return weighted_formula(self.state, self.cut)

    @property
    def decision(self) -> Hashable:
        return self.state.tree.split(self.number)[:2]

    @property
    def is_key(self) -> bool:
        return self.is_conclusion or self.node.depth <= KEY_DEPTH


class MadeLeaf(Decided):
    LINE = lines.LEAF

    @property
    def text(self) -> Message:
        data = self.state.data
        values = {"node": self.number, "answer": data.outcome(self.state.answers[self.number])}
        if data.task == "regression":
            leaf = plural(
                "Node {node} becomes a leaf, and predicts its one row's value, {answer}.",
                "Node {node} becomes a leaf, and predicts the mean of its {n} rows, {answer}.",
                self.node.size,
                **values,
            )
        else:
            leaf = plural(
                "Node {node} becomes a leaf, and predicts its one row's class, {answer}.",
                "Node {node} becomes a leaf, and predicts {answer} ({votes} of its {n} rows).",
                self.node.size,
                votes=self.node.value.max(),
                **values,
            )
        return sentences(leaf, self.reason)

    @property
    def reason(self) -> Message:
        rules, size = self.state.splitter.rules, self.node.size
        match self.state.tree.decisions[self.number]:
            case Leaf.PURE:
                return msg("It is pure: no row disagrees, so there is nothing to split.")
            case Leaf.TOO_DEEP:
                return msg(
                    "It is at depth {depth}, and max_depth allows no deeper.", depth=rules.max_depth
                )
            case Leaf.TOO_SMALL if size < rules.min_samples_split:
                return msg(
                    "It has {size} rows, and min_samples_split asks for {least}.",
                    size=size,
                    least=rules.min_samples_split,
                )
            case Leaf.TOO_LITTLE_GAIN:
                best = self.search.best
                assert best is not None
                gain = (self.node.impurity - best.score) * size / self.state.data.train_rows
                return msg(
                    "Its best cut gains {gain}, and min_impurity_decrease asks for {least}.",
                    gain=max(gain, 0.0),
                    least=float(rules.min_impurity_decrease),
                )
        if rules.min_samples_leaf > 1:
            return msg(
                "No cut leaves {least} rows on each side, as min_samples_leaf asks.",
                least=rules.min_samples_leaf,
            )
        return msg("Its rows are the same in every feature, so no cut can part them.")

    @property
    def formula(self) -> str:
        return impurity_formula(self.state, self.number)

    @property
    def decision(self) -> Hashable:
        return self.state.tree.decisions[self.number]

    @property
    def is_key(self) -> bool:
        return self.is_conclusion


@dataclass(frozen=True, eq=False)
class Pruned(NodeStep):
    alpha: float
    leaves: int
    price: float

    LINE = lines.PRUNE

    @property
    def number(self) -> int:
        return self.state.tree.pruned[self.state.pruned - 1]

    @property
    def title(self) -> Message:
        return msg("Prune node {node}", node=self.number)

    @property
    def text(self) -> Message:
        return msg(
            "The {leaves} leaves under node {node} are pruned back to one. Each extra leaf removed "
            "only {alpha} of impurity, no more than its price, ccp_alpha = {price}.",
            leaves=self.leaves,
            node=self.number,
            alpha=self.alpha,
            price=float(self.price),
        )

    @property
    def formula(self) -> str:
        node = self.state.tree.nodes[self.number]
        as_leaf = node.size * node.impurity / self.state.data.train_rows
        return formula(
            r"\alpha=\frac{R(t)-R(T_t)}{|T_t|-1}=\frac{$leaf-$branch}{$leaves-1}=$alpha",
            leaf=as_leaf,
            branch=max(0.0, round(as_leaf - self.alpha * (self.leaves - 1), 14)),
            leaves=self.leaves,
            alpha=self.alpha,
        )

    @property
    def decision(self) -> Hashable:
        return self.number

    @property
    def is_key(self) -> bool:
        return self.state.tree.nodes[self.number].depth <= KEY_DEPTH


SINGLE_LEAF = msg("Done: no node is left open, and the tree is a single leaf.")


class Stopped(TreeStep):
    LINE = lines.EACH_NODE

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        leaves = self.state.leaves
        done = msg(
            "Done: no node is left open, and the tree has {n} leaves and a depth of {depth}.",
            n=len(leaves),
            depth=np.max(self.state.shape[0].depth[leaves]),
        )
        return sentences(SINGLE_LEAF if len(leaves) == 1 else done, verdict(self.state))
