"""A round's tree, step by step: the steps of any tree, told in similarities and gains."""

from algorithms.core.formula import formula, operand, tex
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.ensembles.extreme import lines
from algorithms.trees.cart.finer import FeatureTried, ThresholdTried, Trial
from algorithms.trees.cart.outline import Telling
from algorithms.trees.cart.search import Cut, Side
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import SINGLE_LEAF, Divided, MadeLeaf, Started, Stopped, TreeStep
from algorithms.trees.similarity import LEAST_GAIN, Similarity, gain_of, similarity
from algorithms.trees.tree import Gaps, Leaf, Node


def criterion_of(state: TreeState) -> Similarity:
    assert isinstance(state.splitter.criterion, Similarity)
    return state.splitter.criterion


def _fraction(criterion: Similarity, node: Node | Side) -> str:
    pull, cover = operand(criterion.pull(node)), tex(node.weight)
    return rf"\frac{{{pull}^2}}{{{cover}+{tex(criterion.reg_lambda)}}}"


def gain_formula(state: TreeState, node: Node, cut: Cut) -> str:
    left, right, whole = (
        _fraction(criterion_of(state), own) for own in (cut.left, cut.right, node)
    )
    return formula(
        r"\Delta S=S_L+S_R-S=$left+$right-$whole=$gain",
        left=left,
        right=right,
        whole=whole,
        gain=gain_of(node, cut.score),
    )


def output_formula(criterion: Similarity, node: Node) -> str:
    if node.depth == 0 and criterion.is_too_light(node.weight):
        return ""
    return formula(
        r"f={-\frac{G}{H+\lambda}}={-\frac{$pull}{$cover+$reg_lambda}}=$output",
        pull=criterion.pull(node),
        cover=node.weight,
        reg_lambda=criterion.reg_lambda,
        output=node.value,
    )


def place_of(state: TreeState, cut: Cut) -> Message:
    """A cut in words, with the side that its gaps take if the feature has any."""
    values = {"feature": state.data.features[cut.feature], "threshold": cut.written}
    if cut.gaps is Gaps.ALONE:
        return msg("“{feature} is present”", **values)
    if cut.feature not in state.splitter.rows.with_gaps:
        return msg("{feature} < {threshold}", **values)
    if cut.gaps is Gaps.LEFT:
        return msg("{feature} < {threshold} (missing go left)", **values)
    return msg("{feature} < {threshold} (missing go right)", **values)


class ByGain(TreeStep):
    @property
    def objective(self) -> float:
        """The gain of all the splits that stand."""
        similarities = similarity(self.state.shape[0])
        return max(0.0, float(similarities[self.state.leaves].sum() - similarities[0]))


class GainRoot(ByGain, Started):
    @property
    def text(self) -> Message:
        root = self.state.tree.nodes[0]
        return msg(
            "In the root the gradients add up to G = {pull}, and the hessians to H = {cover}. Its "
            "similarity, which is high where the gradients agree, is {similarity}.",
            pull=criterion_of(self.state).pull(root),
            cover=root.weight,
            similarity=similarity(root),
        )

    @property
    def formula(self) -> str:
        root = self.state.tree.nodes[0]
        return formula(
            r"S=\frac{G^2}{H+\lambda}=$fraction=$similarity",
            fraction=_fraction(criterion_of(self.state), root),
            similarity=similarity(root),
        )


class GainTrial(Trial):
    @property
    def formula(self) -> str:
        return gain_formula(self.state, self.search.node, self.cut) if self.cut else ""

    def gain(self, cut: Cut) -> float:
        return float(gain_of(self.search.node, cut.score))

    def standing(self, cut: Cut) -> Message:
        rival = self.rival
        if rival is None:
            return msg("That is the gain to beat.")
        best = contrast(self.gain(cut), self.gain(rival))[1]
        if self.search.beats(cut, rival):
            return msg("That beats the best so far, {best}.", best=best)
        if not self.search.beats(rival, cut):
            return msg("That ties with the best so far, which came first and stays.")
        return msg("The best is still {best}.", best=best)


class GainThreshold(GainTrial, ThresholdTried):
    LINE = lines.THRESHOLD

    @property
    def title(self) -> Message:
        return place_of(self.state, self.cut)

    @property
    def text(self) -> Message:
        cut = self.cut
        tried = msg(
            "Cutting at {place} gives similarities of {left} and {right}, a gain of {gain}.",
            place=place_of(self.state, cut),
            left=similarity(cut.left),
            right=similarity(cut.right),
            gain=self.gain(cut),
        )
        return sentences(tried, self.standing(cut))


class GainFeature(GainTrial, FeatureTried):
    @property
    def text(self) -> Message:
        if self.cut is None:
            return msg(
                "In this node, {feature} offers no cut after which each side's hessians add up to "
                "the {least} that min_child_weight asks for.",
                feature=self.name,
                least=float(criterion_of(self.state).min_child_weight),
            )
        found = plural(
            "The only cut to try is {place}, which gains {gain}.",
            "Of the {n} cuts to try, the best is {place}, which gains {gain}.",
            len(self.inside),
            place=place_of(self.state, self.cut),
            gain=self.gain(self.cut),
        )
        return sentences(found, self.standing(self.cut))

    def threshold_step(self, index: int) -> ThresholdTried:
        return GainThreshold(self.state, self.search, self.feature, index)


class GainSplit(ByGain, Divided):
    LINE = lines.SPLIT
    FEATURE_STEP = GainFeature

    @property
    def text(self) -> Message:
        cut = self.cut
        values = {"node": self.number, "place": place_of(self.state, cut)}
        divided = msg(
            "Node {node} splits at {place}: {left} of its rows go left and {right} right.",
            left=cut.left.size,
            right=cut.right.size,
            **values,
        )
        gain = gain_of(self.node, cut.score)
        if self.state.tree.split(self.number).tied:
            why = msg("It gains {gain}; another cut ties, and the first wins.", gain=gain)
        else:
            why = msg("It gains {gain} in similarity, more than any other cut.", gain=gain)
        return sentences(divided, why)

    @property
    def formula(self) -> str:
        return gain_formula(self.state, self.node, self.cut)


class GainLeaf(ByGain, MadeLeaf):
    FEATURE_STEP = GainFeature

    @property
    def text(self) -> Message:
        leaf = msg(
            "Node {node} becomes a leaf, with an output of {output}.",
            node=self.number,
            output=self.node.value,
        )
        return sentences(leaf, self.reason)

    @property
    def reason(self) -> Message:
        criterion, decision = criterion_of(self.state), self.state.tree.decisions[self.number]
        if decision is Leaf.TOO_DEEP:
            return super().reason
        if self.node.size == 1:
            return msg("It has a single row, so there is nothing to split.")
        if best := self.search.best:
            gain = gain_of(self.node, best.score)
            if gain > 0:
                least = LEAST_GAIN
                return msg("Its best cut gains {gain}, under {least}.", gain=gain, least=least)
            return msg("No cut raises the similarity: the best gain is {gain}.", gain=gain)
        if criterion.min_child_weight > 0 and self._rows_differ():
            return msg(
                "Its hessians add up to {cover}, and no cut leaves each side the {least} that "
                "min_child_weight asks for.",
                cover=self.node.weight,
                least=float(criterion.min_child_weight),
            )
        return msg("Its rows are the same in every feature, so no cut can part them.")

    def _rows_differ(self) -> bool:
        values = (self.search.sweep(feature).values for feature in self.search.features)
        # They are sorted with the gaps last, and a gap equals nothing, not even itself.
        return any(own[0] == own[0] != own[-1] for own in values)

    @property
    def formula(self) -> str:
        return output_formula(criterion_of(self.state), self.node)


class GainStop(ByGain, Stopped):
    @property
    def text(self) -> Message:
        if len(self.state.leaves) == 1:
            return SINGLE_LEAF
        return msg(
            "Done: no node is left open. The tree has {n} leaves, and its splits gain {gain} in "
            "all.",
            n=len(self.state.leaves),
            gain=self.objective,
        )


IN_GAINS: Telling = {Started: GainRoot, Divided: GainSplit, MadeLeaf: GainLeaf, Stopped: GainStop}
