"""A stump's own steps: those of any tree, told in weights."""

from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.trees.cart.finer import FeatureTried, ThresholdTried
from algorithms.trees.cart.outline import Telling
from algorithms.trees.cart.steps import Divided, MadeLeaf, Started, Stopped


class WeightedRoot(Started):
    @property
    def text(self) -> Message:
        root, answer = self.state.tree.nodes[0], self.state.answers[0]
        return msg(
            "Here a row counts for its weight, and not for 1. The heaviest class in the root is "
            "{answer}, with {weight} of the weight; the weighted Gini is {impurity}.",
            answer=self.state.data.outcome(answer),
            weight=root.value[answer],
            impurity=root.impurity,
        )


class WeightedThreshold(ThresholdTried):
    @property
    def text(self) -> Message:
        tried = msg(
            "Cutting {feature} at {threshold} puts weights of {left} left and {right} right, for "
            "a Gini of {score}.",
            left=self.cut.left.weight,
            right=self.cut.right.weight,
            feature=self.name,
            threshold=self.cut.written,
            score=self.cut.score,
        )
        return sentences(tried, self.standing(self.cut))


class WeightedFeature(FeatureTried):
    def threshold_step(self, index: int) -> ThresholdTried:
        return WeightedThreshold(self.state, self.search, self.feature, index)


class WeightedSplit(Divided):
    FEATURE_STEP = WeightedFeature

    @property
    def parting(self) -> Message:
        cut = self.cut
        return msg(
            "Node {node} splits at {feature} ≤ {threshold}, with weights of {left} left and "
            "{right} right.",
            node=self.number,
            feature=self.state.data.features[cut.feature],
            threshold=cut.written,
            left=cut.left.weight,
            right=cut.right.weight,
        )


class WeightedLeaf(MadeLeaf):
    FEATURE_STEP = WeightedFeature

    @property
    def text(self) -> Message:
        answer = self.state.answers[self.number]
        leaf = msg(
            "Node {node} becomes a leaf, and votes for {answer}, which has {votes} of its weight "
            "of {weight}.",
            node=self.number,
            answer=self.state.data.outcome(answer),
            votes=self.node.value[answer],
            weight=self.node.weight,
        )
        return sentences(leaf, self.reason)


class WeightedStop(Stopped):
    @property
    def text(self) -> Message:
        arrays, leaves = self.state.shape[0], self.state.leaves
        outvoted = arrays.weight[leaves] - arrays.value[leaves].max(axis=1)
        return plural(
            "Done: the tree is a single leaf. The rows that it gets wrong weigh {error} in all: "
            "that is its error.",
            "Done: the tree has {n} leaves. The rows that it gets wrong weigh {error} in all: "
            "that is its error.",
            len(leaves),
            error=outvoted.sum(),
        )


IN_WEIGHTS: Telling = {
    Started: WeightedRoot,
    Divided: WeightedSplit,
    MadeLeaf: WeightedLeaf,
    Stopped: WeightedStop,
}
