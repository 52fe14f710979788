"""XGBoost's way to score a cut, and its search, which tries the missing values on each side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.core.arrays import TIE, Floats, Ints, read_only
from algorithms.core.messages import msg
from algorithms.trees.criteria import Criterion, Description
from algorithms.trees.splitter import BARRED, Splitter, margin
from algorithms.trees.tree import Gaps, Node, Split

# As in the library, a split must gain more than this.
LEAST_GAIN = 1e-6
# Hessians that add up to min_child_weight on paper may fall short by rounding.
ROUNDING = 1e-9


class Similarity(Criterion):
    """With G and H the sums of a node's gradients and hessians, its similarity is G² / (H + λ).

    To the grower, which lowers weight × impurity, H is the weight and that product is −similarity.
    """

    label = msg("gain")
    symbol = "S"

    def __init__(
        self, gradients: Floats, hessians: Floats, reg_lambda: float, min_child_weight: float
    ) -> None:
        self.gradients, self.hessians = read_only(gradients), read_only(hessians)
        self.reg_lambda, self.min_child_weight = reg_lambda, min_child_weight

    def describe(self, rows: Ints) -> Description:
        gradients = self.gradients.take(rows)
        pull, cover = float(np.add.reduce(gradients)), float(self.hessians.take(rows).sum())
        # Gradients can add up to 0 on paper, and a caption should not say 1e−17.
        pull = pull if pull * pull > TIE * TIE * len(rows) * gradients.dot(gradients) else 0.0
        output = -pull / (cover + self.reg_lambda)
        # As in the library, a root that is too light to be a leaf adds nothing.
        is_void = len(rows) == len(self.gradients) and self.is_too_light(cover)
        return 0.0 if is_void else output, pull * output / cover, cover

    def is_too_light(self, cover: Any) -> Any:
        return cover < self.min_child_weight * (1 - ROUNDING)

    def pull(self, node: Any) -> float:
        """G, for a node or one side of a cut."""
        size = math.sqrt(similarity(node) * (node.weight + self.reg_lambda))
        return math.copysign(size, -node.value if node.value else self.gradients.sum())

    def gains(self, order: Ints, value: Any) -> Floats:
        pulls, hessians = self.gradients.take(order).cumsum(axis=1), self.hessians.take(order)
        covers = hessians.cumsum(axis=1)
        # The right side is summed from its own end: a subtraction would lose the lightest rows.
        right_covers = hessians[:, :0:-1].cumsum(axis=1)[:, ::-1]
        similarities = np.square(pulls) / (covers + self.reg_lambda)
        gains = np.square(pulls[:, -1:] - pulls[:, :-1]) / (right_covers + self.reg_lambda)
        gains += similarities[:, :-1]
        gains -= similarities[:, -1:]
        np.putmask(gains, self.is_too_light(np.minimum(covers[:, :-1], right_covers)), BARRED)
        return np.asarray(gains)


def similarity(node: Any) -> Any:
    """Of a node, one side of a cut, or every node of a tree's arrays."""
    return -node.impurity * node.weight + 0.0


def gain_of(node: Node, score: Any) -> Any:
    """From the score of a cut, or of many: the impurity that it leaves."""
    drop = node.impurity - score
    return drop * node.weight * (abs(drop) > TIE * abs(node.impurity)) + 0.0


@dataclass(frozen=True, eq=False)
class GapSplitter(Splitter):
    """Cuts come in the library's order, so that ties fall as they do there.

    First from low to high with the gaps on the right, if the feature has any. Then from high to
    low with the gaps on the left.
    """

    criterion: Similarity

    def cuts_per_feature(self, size: int) -> int:
        return (size - 1) * (2 if self.rows.with_gaps else 1)

    def gains(self, node: Node, order: Ints, features: Sequence[int]) -> Floats:
        plain = super().gains(node, order, features)
        if not self.rows.with_gaps:
            return plain[:, ::-1]
        rising, falling = np.full((2, *plain.shape), BARRED)
        for line, feature in enumerate(features):
            if feature not in self.rows.with_gaps:
                falling[line] = plain[line]
                continue
            known = self._known(feature, order[line])
            rising[line, :known] = plain[line, :known]
            if 1 < known < node.size:
                gaps_first = np.concatenate([order[line, known:], order[line, :known]])
                gains = super().gains(node, gaps_first[None], [feature])
                falling[line, : known - 1] = gains[0, node.size - known :]
        return np.concatenate([rising, falling[:, ::-1]], axis=1)

    def _known(self, feature: int, rows: Ints) -> int:
        """How many of the rows have a value. They come first."""
        if feature not in self.rows.with_gaps:
            return len(rows)
        return len(rows) - int(np.count_nonzero(np.isnan(self.rows.columns[feature].take(rows))))

    def layout(self, size: int, places: Any) -> tuple[Any, Any]:
        from_the_end = self.cuts_per_feature(size) - places
        gaps_left = from_the_end < size
        return np.where(gaps_left, from_the_end, places + 1), gaps_left

    def divide(
        self, feature: int, rows: Ints, place: int, first_child: int = 0, tied: bool = False
    ) -> tuple[Split, Ints, Ints]:
        below, gaps_left = map(int, self.layout(len(rows), place))
        known, column = self._known(feature, rows), self.rows.columns[feature]
        low, high = column.item(rows[below - 1]), column.item(rows[below])
        left, right = rows[:below], rows[below:]
        if below == known:
            past_all = low + abs(low) + LEAST_GAIN
            return Split(feature, past_all, first_child, np.inf, tied, Gaps.ALONE), left, right
        if gaps_left and known < len(rows):
            left, right = np.concatenate([left, rows[known:]]), rows[below:known]
        middle, gaps = low / 2 + high / 2, Gaps.LEFT if gaps_left else Gaps.RIGHT
        threshold = middle if low < middle <= high else high
        return Split(feature, threshold, first_child, (high - low) / 2, tied, gaps), left, right

    def ways_for_gaps(self, feature: int) -> tuple[Gaps | None, ...]:
        return (Gaps.RIGHT, Gaps.LEFT) if feature in self.rows.with_gaps else (Gaps.LEFT,)

    def is_enough(self, node: Node, gain: float) -> bool:
        return gain > max(LEAST_GAIN, margin(node))
