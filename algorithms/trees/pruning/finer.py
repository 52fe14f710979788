"""The finer steps of pruning: one branch's α, one fold's errors, and one α's mean error."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Ints, first_lowest, tied
from algorithms.core.formula import formula, sum_of
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import Step
from algorithms.trees.cart.algorithm import ALGORITHM as TREE
from algorithms.trees.pruning import lines
from algorithms.trees.pruning.state import PruningState, Validation, error_name, written_error


def alpha_formula(as_leaf: float, as_branch: float, leaves: int, alpha: float) -> str:
    return formula(
        r"\alpha=\frac{R(t)-R(T_t)}{|T_t|-1}=\frac{$leaf-$branch}{$leaves-1}=$alpha",
        leaf=as_leaf,
        branch=as_branch,
        leaves=leaves,
        alpha=alpha,
    )


def mean_formula(validation: Validation, alpha: float, index: int) -> str:
    return formula(
        r"\mathrm{CV}($alpha)=\frac{1}{k}\,{\sum}\,e_j=\frac{$errors}{$k}=$mean",
        alpha=alpha,
        errors=sum_of(validation.errors[:, index]),
        k=len(validation.paths),
        mean=validation.means[index],
    )


class PruningStep(Step[PruningState]):
    @property
    def objective(self) -> float:
        growth = self.state.growth
        return float(growth.path.leaves[self.state.pruned]) if growth else 1.0

    @property
    def validation(self) -> Validation:
        assert self.state.validation is not None
        return self.state.validation

    def error(self, value: float) -> str:
        return written_error(self.state.data, value)


@dataclass(frozen=True, eq=False)
class BranchWeighed(PruningStep):
    # Its place among the state's `branches`.
    index: int

    LINE = lines.BRANCH

    @property
    def node(self) -> int:
        return int(self.state.branches.nodes[self.index])

    @property
    def rival(self) -> int | None:
        """The place of the weakest branch before this one."""
        return first_lowest(self.state.branches.alphas[: self.index]) if self.index else None

    @property
    def is_key(self) -> bool:
        return first_lowest(self.state.branches.alphas[: self.index + 1]) == self.index

    @property
    def title(self) -> Message:
        return msg("node {node}", node=self.node)

    @property
    def text(self) -> Message:
        nodes, as_leaf, as_branch, leaves, alphas = self.state.branches
        worth = plural(
            "The branch at node {node} removes {removed} of impurity with {n} extra leaf, so its "
            "α is {alpha}.",
            "The branch at node {node} removes {removed} of impurity with {n} extra leaves, so "
            "its α is {alpha} for each.",
            leaves[self.index] - 1,
            node=self.node,
            removed=max(0.0, as_leaf[self.index] - as_branch[self.index]),
            alpha=alphas[self.index],
        )
        if (rival := self.rival) is None or self.is_key:
            return sentences(worth, msg("It is the weakest so far."))
        if tied(alphas[self.index], alphas[rival]):
            return sentences(worth, msg("It ties with node {n}, which came first.", n=nodes[rival]))
        weaker = msg("Node {n} is weaker, at {alpha}.", n=nodes[rival], alpha=alphas[rival])
        return sentences(worth, weaker)

    @property
    def formula(self) -> str:
        return alpha_formula(*(column[self.index] for column in self.state.branches[1:]))

    @property
    def decision(self) -> Hashable:
        return self.node


@dataclass(frozen=True, eq=False)
class FoldScored(PruningStep):
    fold: int

    LINE = lines.FOLD
    is_key = True
    has_inside = True

    @property
    def held_out(self) -> Ints:
        return np.flatnonzero(self.validation.folds == self.fold)

    @property
    def best(self) -> int:
        return first_lowest(self.validation.errors[self.fold])

    @property
    def title(self) -> Message:
        return msg("fold {number}", number=self.fold)

    @property
    def text(self) -> Message:
        held = plural(
            "Fold {fold} holds out {n} row, and a new tree grows on the rest.",
            "Fold {fold} holds out {n} rows, and a new tree grows on the rest.",
            len(self.held_out),
            fold=self.fold,
        )
        errors = self.validation.errors[self.fold]
        values = {"name": error_name(self.state.data), "full": self.error(errors[0])}
        if not self.best:
            full = msg("Its {name} on the fold is {full} in full, and no α lowers that.", **values)
            return sentences(held, full)
        pruned = msg(
            "Its {name} on the fold is {full} in full, and lowest at α = {alpha}: {lowest}.",
            alpha=self.state.path.alphas[self.best],
            lowest=self.error(errors[self.best]),
            **values,
        )
        return sentences(held, pruned)

    @property
    def formula(self) -> str:
        error, rows = self.validation.errors[self.fold, self.best], len(self.held_out)
        is_amount = self.state.data.task == "regression"
        return formula(
            r"e_{$fold}($alpha)=\frac{$misses}{n}=\frac{$total}{$n}=$error",
            fold=str(self.fold),
            alpha=self.state.path.alphas[self.best],
            misses=r"{\sum}\,(y_i-\hat{y}_i)^2" if is_amount else r"n_{\hat{y}\neq y}",
            total=error * rows,
            n=rows,
            error=error,
        )

    @property
    def decision(self) -> Hashable:
        return self.best

    @recent
    def inside(self) -> Run:
        """Grown again, as keeping every fold's steps would double the record."""
        assert self.state.growth is not None
        data = self.validation.paths[self.fold].grown.data
        return Run(TREE, data, self.state.growth.run.parameters).finish()


@dataclass(frozen=True, eq=False)
class AlphaAveraged(PruningStep):
    # Its place among the path's alphas, which are gone through from the last to the first.
    index: int

    LINE = lines.AVERAGE

    @property
    def alpha(self) -> float:
        return float(self.state.path.alphas[self.index])

    @property
    def is_key(self) -> bool:
        return first_lowest(self.validation.means[self.index :]) == 0

    @property
    def title(self) -> Message:
        return msg("α = {alpha}", alpha=self.alpha)

    @property
    def text(self) -> Message:
        means = self.validation.means
        averaged = plural(
            "At α = {alpha} the tree has {n} leaf, and the folds' {name} averages {mean}.",
            "At α = {alpha} the tree has {n} leaves, and the folds' {name} averages {mean}.",
            int(self.objective),
            alpha=self.alpha,
            name=error_name(self.state.data),
            mean=self.error(means[self.index]),
        )
        if self.is_key:
            return sentences(averaged, msg("No larger α does better."))
        best = self.index + first_lowest(means[self.index :])
        better = msg(
            "A larger α, {alpha}, does better: {mean}.",
            alpha=self.state.path.alphas[best],
            mean=self.error(means[best]),
        )
        return sentences(averaged, better)

    @property
    def formula(self) -> str:
        return mean_formula(self.validation, self.alpha, self.index)

    @property
    def decision(self) -> Hashable:
        return self.index
