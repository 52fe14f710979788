"""The finer steps of a node's decision: one feature, and one threshold."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.formula import MOST_TERMS, formula, operand, series, tex
from algorithms.core.memory import recent
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.step import LazySteps, Step
from algorithms.trees.cart import lines
from algorithms.trees.cart.search import Cut, Search
from algorithms.trees.cart.state import TreeState

MOST_NAMED = 3


def _class_terms(symbol: str, counts: Any) -> str:
    size = tex(counts.sum())
    fractions = [rf"\frac{{{tex(count)}}}{{{size}}}" for count in counts if count]
    if symbol == "G":
        return "1-" + series((rf"\left({share}\right)^2" for share in fractions), "-")
    return "{-" + series((rf"{share}\log_2{share}" for share in fractions), "-") + "}"


def impurity_formula(state: TreeState, number: int) -> str:
    node, symbol = state.tree.nodes[number], state.splitter.criterion.symbol
    if symbol == "E":
        values = state.data.y[state.holds(number)[: state.data.train_rows]]
        shown = (
            np.concatenate([values[:2], values[-1:]]) if len(values) > MOST_TERMS - 1 else values
        )
        terms = [f"({tex(value)}-{operand(node.value)})^2" for value in shown]
        terms[2:2] = [r"\cdots "] * (len(values) > len(shown))
        return formula(
            r"E=\frac{1}{n}\,{\sum}\,(y_i-\bar{y})^2=\frac{$terms}{$n}=$impurity",
            terms="+".join(terms),
            n=node.size,
            impurity=node.impurity,
        )
    definition = r"G=1-{\sum}\,p_k^2" if symbol == "G" else r"H={-{\sum}\,p_k\log_2p_k}"
    return f"{definition}={_class_terms(symbol, node.value)}={tex(node.impurity)}"


def weighted_formula(state: TreeState, cut: Cut) -> str:
    return formula(
        r"$s=\frac{${a}_L}{$a}{$s}_L+\frac{${a}_R}{$a}{$s}_R"
        r"=\frac{$left}{$n}\times $left_impurity+\frac{$right}{$n}\times $right_impurity=$score",
        s=state.splitter.criterion.symbol,
        a=state.splitter.criterion.amount,
        n=cut.left.weight + cut.right.weight,
        left=cut.left.weight,
        right=cut.right.weight,
        left_impurity=cut.left.impurity,
        right_impurity=cut.right.impurity,
        score=cut.score,
    )


def named(state: TreeState, features: Sequence[int]) -> list[str]:
    names = [state.data.features[feature] for feature in features[:MOST_NAMED]]
    return names + ["…"] * (len(features) > MOST_NAMED)


@dataclass(frozen=True, eq=False)
class FeaturesDrawn(Step[TreeState]):
    search: Search

    LINE = lines.FEATURE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("the draw")

    @property
    def text(self) -> Message:
        drawn = self.search.drawn
        return plural(
            "Node {node} draws {n} of the {count} features at random, and will try only that: "
            "{names}.",
            "Node {node} draws {n} of the {count} features at random, and will try only those: "
            "{names}.",
            len(drawn),
            node=self.search.number,
            count=len(self.state.data.features),
            names=named(self.state, drawn),
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.search.drawn)


@dataclass(frozen=True, eq=False)
class Trial(Step[TreeState]):
    search: Search
    feature: int

    @property
    def cut(self) -> Cut | None:
        raise NotImplementedError

    @property
    def rival(self) -> Cut | None:
        """The best cut tried before this step."""
        raise NotImplementedError

    @property
    def name(self) -> str:
        return self.state.data.features[self.feature]

    @property
    def formula(self) -> str:
        return weighted_formula(self.state, self.cut) if self.cut else ""

    @property
    def decision(self) -> Hashable:
        return self.cut.threshold if self.cut else None

    def standing(self, cut: Cut) -> Message:
        rival = self.rival
        if rival is None:
            return msg("That is the score to beat.")
        values = {
            "feature": self.state.data.features[rival.feature],
            "threshold": rival.written,
            "score": contrast(cut.score, rival.score)[1],
        }
        if self.search.beats(cut, rival):
            return msg("That beats the best so far, {score}.", **values)
        if not self.search.beats(rival, cut):
            return msg(
                "That ties with {feature} at {threshold}, which came first and stays.", **values
            )
        return msg("The best is still {feature} at {threshold}, with {score}.", **values)


class FeatureTried(Trial):
    LINE = lines.FEATURE
    is_key = True

    @property
    def cut(self) -> Cut | None:
        return self.search.best_on(self.feature)

    @property
    def rival(self) -> Cut | None:
        return self.search.best_before(self.feature)

    @property
    def title(self) -> Message:
        return msg("{name}", name=self.name)

    @property
    def text(self) -> Message:
        if self.cut is None:
            return msg(
                "In this node, {feature} offers no threshold that is allowed.", feature=self.name
            )
        found = plural(
            "The only threshold to try on {feature} is {threshold}, which leaves the {criterion} "
            "at {score}.",
            "Of the {n} thresholds on {feature}, the best is {threshold}, which leaves the "
            "{criterion} at {score}.",
            len(self.inside),
            feature=self.name,
            threshold=self.cut.written,
            criterion=self.state.splitter.criterion.label,
            score=self.cut.score,
        )
        if self.feature not in self.search.drawn:
            return sentences(msg("No drawn feature offered a cut, so another is drawn."), found)
        return sentences(found, self.standing(self.cut))

    @property
    def has_inside(self) -> bool:
        return self.cut is not None

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(len(self.search.sweep(self.feature).scores), self.threshold_step)

    def threshold_step(self, index: int) -> ThresholdTried:
        return ThresholdTried(self.state, self.search, self.feature, index)


@dataclass(frozen=True, eq=False)
class ThresholdTried(Trial):
    index: int

    LINE = lines.THRESHOLD

    @recent
    def cut(self) -> Cut:
        return self.search.cut(self.feature, self.index)

    @property
    def rival(self) -> Cut | None:
        return self.search.best_before(self.feature, self.index)

    @property
    def title(self) -> Message:
        return msg("threshold {threshold}", threshold=self.cut.written)

    @property
    def text(self) -> Message:
        tried = msg(
            "Cutting {feature} at {threshold} sends {left} left and {right} right, for a "
            "size-weighted {criterion} of {score}.",
            left=self.cut.left.size,
            right=self.cut.right.size,
            feature=self.name,
            threshold=self.cut.written,
            criterion=self.state.splitter.criterion.label,
            score=self.cut.score,
        )
        return sentences(tried, self.standing(self.cut))

    @property
    def is_key(self) -> bool:
        """A new best threshold."""
        sweep = self.search.sweep(self.feature)
        earlier = self.search.best_before(self.feature)
        to_beat = sweep.scores[: self.index].min(initial=earlier.score if earlier else np.inf)
        return bool(sweep.scores[self.index] < to_beat - sweep.margin)
