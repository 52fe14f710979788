"""The top-level steps of pruning, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.arrays import tied
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.scores import verdict
from algorithms.core.step import LazySteps, Line, Step
from algorithms.trees.pruning import lines
from algorithms.trees.pruning.finer import (
    AlphaAveraged,
    BranchWeighed,
    FoldScored,
    PruningStep,
    alpha_formula,
    mean_formula,
)
from algorithms.trees.pruning.state import PruningState, error_name

# On a long path, a clicker stops at this many cuts from each end.
KEY_CUTS = 3


class Started(PruningStep):
    LINE = lines.GROW

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        rows = plural(
            "Here is {n} training row.", "Here are {n} training rows.", self.state.data.train_rows
        )
        plan = msg(
            "Pruning grows a tree too large on purpose, cuts it back a branch at a time, and "
            "then picks the size that predicts best."
        )
        return sentences(rows, plan)


class Grown(PruningStep):
    LINE = lines.GROW
    is_key = True

    @property
    def title(self) -> Message:
        return msg("The full tree")

    @property
    def text(self) -> Message:
        grown = plural(
            "The tree grows as far as it may, which is only {n} leaf.",
            "The tree grows as far as it may, to {n} leaves.",
            int(self.objective),
        )
        return sentences(grown, verdict(self.state))

    @property
    def decision(self) -> Hashable:
        return int(self.objective)

    @property
    def inside(self) -> Run:
        assert self.state.growth is not None
        return self.state.growth.run


@dataclass(frozen=True, eq=False)
class LinkCut(PruningStep):
    # True for the copy that ends this step's own finer steps.
    is_conclusion: bool = False

    LINE = lines.CUT

    @property
    def node(self) -> int:
        return self.state.tree.pruned[self.state.pruned - 1]

    @property
    def alpha(self) -> float:
        return float(self.state.path.alphas[self.state.pruned])

    @property
    def leaves_under(self) -> int:
        leaves, cuts = self.state.path.leaves, self.state.pruned
        return int(leaves[cuts - 1] - leaves[cuts]) + 1

    @recent
    def before(self) -> PruningState:
        return self.state.after(self.state.pruned - 1)

    @property
    def title(self) -> Message:
        if self.is_conclusion:
            return msg("the cut")
        return msg("Cut {number}: node {node}", number=self.state.pruned, node=self.node)

    @property
    def text(self) -> Message:
        values = {"node": self.node, "alpha": self.alpha}
        if self.node == 0:
            return msg(
                "The last cut is at the root, with α = {alpha}: the impurity removed per extra "
                "leaf. The root alone predicts {answer} for every row.",
                answer=self.state.data.outcome(self.state.answers[0]),
                **values,
            )
        following = self.state.path.alphas[self.state.pruned + 1]
        weakest = (
            msg(
                "Node {node} is first in a tie for the weakest link: it removes only α = {alpha} "
                "of impurity per extra leaf.",
                **values,
            )
            if tied(following, self.alpha)
            else msg(
                "Node {node} is the weakest link: it removes only α = {alpha} of impurity per "
                "extra leaf.",
                **values,
            )
        )
        cut = msg(
            "Its {leaves} leaves become one, and the tree has {left} left.",
            leaves=self.leaves_under,
            left=int(self.objective),
        )
        return sentences(weakest, cut)

    @property
    def formula(self) -> str:
        node, extra = self.state.tree.nodes[self.node], self.leaves_under - 1
        as_leaf = node.size * node.impurity / self.state.data.train_rows
        as_branch = as_leaf - self.alpha * extra
        # Pure leaves hold no impurity on paper, and the formula should not say 1e−17.
        return alpha_formula(
            as_leaf, as_branch if as_branch > 1e-9 * as_leaf else 0.0, extra + 1, self.alpha
        )

    @property
    def decision(self) -> Hashable:
        return self.node

    @property
    def is_key(self) -> bool:
        to_go = len(self.state.path.alphas) - self.state.pruned
        return self.is_conclusion or min(self.state.pruned, to_go) <= KEY_CUTS

    @property
    def has_inside(self) -> bool:
        return not self.is_conclusion

    @property
    def inside(self) -> Sequence[Step[Any]]:
        if self.is_conclusion:
            return ()
        before = self.before
        splits = int(self.state.path.leaves[before.pruned]) - 1

        def step(index: int) -> Step[Any]:
            if index < splits:
                return BranchWeighed(before, index)
            return replace(self, is_conclusion=True)

        return LazySteps(splits + 1, step)


@dataclass(frozen=True, eq=False)
class CrossValidated(PruningStep):
    # The number of folds that was asked for.
    cv: int

    LINE = lines.FOLDS
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Cross-validation")

    @property
    def text(self) -> Message:
        folds = len(self.validation.paths)
        method = msg(
            "The training rows are cut into {k} folds. Each is held out in turn, to score every "
            "α on a tree grown without it.",
            k=folds,
        )
        if folds < self.cv:
            return sentences(method, msg("There are too few rows for {cv} folds.", cv=self.cv))
        if self.state.data.units == "pca":
            return sentences(method, msg("PCA saw every fold, so the scores may flatter a little."))
        if self.state.data.test_rows:
            return sentences(method, msg("The test rows play no part."))
        return method

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(len(self.validation.paths), lambda fold: FoldScored(self.state, fold))


@dataclass(frozen=True, eq=False)
class Chosen(PruningStep):
    # The user's own α, if there is one.
    given: float | None
    is_conclusion: bool = False

    LINE = lines.CHOOSE
    is_key = True

    @property
    def alpha(self) -> float:
        return self.state.best_alpha if self.given is None else float(self.given)

    @property
    def title(self) -> Message:
        return msg("the choice") if self.is_conclusion else msg("Choose α")

    @property
    def text(self) -> Message:
        means, best, leaves = self.validation.means, self.validation.best, self.state.path.leaves
        values = {
            "alpha": self.state.best_alpha,
            "name": error_name(self.state.data),
            "lowest": self.error(means[best]),
        }
        if self.given is not None:
            own = plural(
                "The tree is pruned at the α that you set, {given}, which leaves {n} leaf.",
                "The tree is pruned at the α that you set, {given}, which leaves {n} leaves.",
                int(self.objective),
                given=self.alpha,
            )
            return sentences(
                own, msg("Cross-validation would choose {alpha} ({name} {lowest}).", **values)
            )
        if not best:
            return msg(
                "No α lowers the cross-validated {name} of {lowest}, so α = 0 is chosen, and the "
                "full tree is kept.",
                **values,
            )
        chosen = msg(
            "The cross-validated {name} is lowest at α = {alpha}: {lowest}, against {full} "
            "unpruned.",
            full=self.error(means[0]),
            **values,
        )
        kept = msg("That keeps {n} of the {all} leaves.", n=int(self.objective), all=leaves[0])
        if self.objective == 1:
            answer = self.state.data.outcome(self.state.answers[0])
            return sentences(chosen, msg("Only the root is kept: it always says {a}.", a=answer))
        alphas = self.state.path.alphas[tied(means, means[best])]
        is_tie = not tied(alphas, self.alpha).all()
        return sentences(chosen, kept, msg("In a tie, the lowest α wins.") if is_tie else None)

    @property
    def formula(self) -> str:
        return mean_formula(self.validation, self.state.best_alpha, self.validation.best)

    @property
    def decision(self) -> Hashable:
        return self.state.pruned

    @property
    def has_inside(self) -> bool:
        return not self.is_conclusion

    @property
    def inside(self) -> Sequence[Step[Any]]:
        if self.is_conclusion:
            return ()
        # Tied cuts share an α. The tree grows back from the root, where the cuts left it.
        path = self.state.path
        distinct = np.unique(path.cuts_at(path.alphas), return_index=True)[1][::-1]

        def step(turn: int) -> Step[Any]:
            if turn == len(distinct):
                return replace(self, is_conclusion=True)
            return AlphaAveraged(self.state.at(path.alphas[distinct[turn]]), int(distinct[turn]))

        return LazySteps(len(distinct) + 1, step)


class Stopped(PruningStep):
    @property
    def line(self) -> Line:
        return lines.CHOOSE if self.state.validation else lines.UNTIL

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        if self.state.validation is None:
            done = msg("Done: the full tree is only a root, so there is nothing to prune.")
        else:
            done = msg(
                "Done: the tree keeps {n} of its {all} leaves.",
                n=int(self.objective),
                all=self.state.path.leaves[0],
            )
        return sentences(done, verdict(self.state))
