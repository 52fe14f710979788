"""The steps of XGBoost that are not gradient boosting's, and what each says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm
from algorithms.core.arrays import Floats, Ints
from algorithms.core.formula import formula, operand
from algorithms.core.memory import recent
from algorithms.core.messages import Message, contrast, msg, plural, sentences
from algorithms.core.run import Run
from algorithms.core.step import LazySteps, Step
from algorithms.ensembles.boosting import steps as boosting
from algorithms.ensembles.extreme import lines, pruning
from algorithms.ensembles.extreme.growing import IN_GAINS, GainLeaf, output_formula, place_of
from algorithms.ensembles.extreme.state import Booster, BoosterState, gains_of, kept_splits
from algorithms.trees.cart.algorithm import ALGORITHM as TREE
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import Divided
from algorithms.trees.similarity import GapSplitter

GROWING = replace(TREE, pseudocode=lines.GROWING, objective=lambda run: msg("total gain"))
PRUNING = replace(
    GROWING, pseudocode=lines.PRUNING, inspector=replace(TREE.inspector, changes=pruning.changes)
)


class Started(boosting.Started):
    @property
    def text(self) -> Message:
        data = self.state.data
        plan = msg("XGBoost will predict {target} with a sum of small trees.", target=data.target)
        rows = plural("Here is {n} training row.", "Here are {n} training rows.", data.train_rows)
        lacking = int(np.count_nonzero(np.isnan(data.X).any(axis=1)))
        gaps = plural(
            "It keeps the {n} row with a missing value, and learns where to send it.",
            "It keeps the {n} rows with a missing value, and learns where to send them.",
            lacking,
        )
        return sentences(rows, plan, gaps if lacking else None)


class Gradients(boosting.Residuals):
    state: BoosterState

    LINE = lines.GRADIENTS

    @property
    def example_name(self) -> Message:
        return msg("steepest gradient")

    @property
    def slopes(self) -> tuple[float, float]:
        """The example's gradient and hessian."""
        residual = self.state.residuals[self.example]
        return -float(residual), float(self.state.ensemble.hessians(np.array(residual)))

    @property
    def title(self) -> Message:
        return msg("Round {number}: gradients", number=self.state.rounds + 1)

    @property
    def text(self) -> Message:
        (gradient, hessian), row = self.slopes, self.state.data.name(self.example[1])
        if self.is_regression:
            return msg(
                "A row's gradient g is the slope of its loss: the prediction minus the truth. Its "
                "hessian h, the curvature, is 1. The steepest is {row}, with g = {g}.",
                row=row,
                g=gradient,
            )
        return msg(
            "A row's gradient g is its predicted chance minus the truth; its hessian h is highest "
            "where the model is unsure. The steepest is {row}: g = {g}, h = {h}.",
            row=row,
            g=gradient,
            h=hessian,
        )

    @property
    def formula(self) -> str:
        (output, row), (gradient, hessian) = self.example, self.slopes
        truth = self.state.data.y[row]
        truth = int(truth == output) if self.outputs > 1 else truth
        values = {"guess": truth + gradient, "truth": operand(truth), "g": gradient, "h": hessian}
        if self.is_regression:
            return formula(r"g=F(x)-y=$guess-$truth=$g\qquad h=$h", **values)
        return formula(
            r"g=p-y=$guess-$truth=$g\qquad h=${two}p(1-p)=$twice$guess\times(1-$guess)=$h",
            two="2" * (self.outputs > 1),
            twice=r"2\times " * (self.outputs > 1),
            **values,
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(self.state.data.train_rows, lambda row: RowGradient(self.state, row))


@dataclass(frozen=True, eq=False)
class RowGradient(Gradients):
    row: int

    inside = ()
    has_inside = False
    is_key = False

    @property
    def example(self) -> tuple[int, int]:
        return int(np.abs(self.state.residuals[:, self.row]).argmax()), self.row

    @property
    def example_name(self) -> Message:
        return msg("this row")

    @property
    def title(self) -> Message:
        return self.state.data.name(self.row)

    @property
    def text(self) -> Message:
        (output, row), (gradient, hessian), data = self.example, self.slopes, self.state.data
        values = {"row": self.title, "g": gradient, "h": hessian}
        if self.is_regression:
            found = msg(
                "For {row} the model predicts {guess} and the truth is {truth}, so g = {g}.",
                guess=self.state.scores[0, row],
                truth=data.y[row],
                **values,
            )
        else:
            scored = output if self.outputs > 1 else 1
            found = msg(
                "For {row} the chance of {name} is {chance} and the truth is {truth}, so g = {g} "
                "and h = {h}.",
                name=data.class_name(scored),
                chance=gradient + (data.y[row] == scored),
                truth=int(data.y[row] == scored),
                **values,
            )
        if gradient == 0:
            return found
        down = msg("A lower score would lower its loss.")
        return sentences(
            found, down if gradient > 0 else msg("A higher score would lower its loss.")
        )


class TreeOfRound(boosting.Fitted):
    state: BoosterState

    @property
    def booster(self) -> Booster:
        return self.state.ensemble

    @recent
    def grown(self) -> TreeState:
        """The tree before any pruning, on the data that it was grown from."""
        data, splitter = self.booster.task(self.state.residuals[self.output], slice(None))
        return TreeState(data, self.learner.tree, splitter, len(self.learner.tree.decisions))

    @property
    def tree_state(self) -> TreeState:
        """The tree as this step leaves it."""
        return self.grown

    @property
    def subject(self) -> Message:
        if self.outputs == 1:
            return msg("The tree")
        return msg("The tree for {name}", name=self.state.data.class_name(self.output))

    def run_of(self, algorithm: Algorithm, steps: Any) -> Run:
        data = self.grown.data
        parameters = TREE.settle(data, {"max_depth": self.booster.rules.max_depth})
        return Run(algorithm, data, parameters, steps).finish()


class Grown(TreeOfRound):
    LINE = lines.GROW

    @property
    def asks(self) -> Floats:
        return self.learner.tree.arrays.value

    @property
    def text(self) -> Message:
        tree, first = self.learner.tree, replace(self.grown, decided=1)
        if len(tree.nodes) == 1:
            unsplit = msg("{tree} makes no split.", tree=self.subject)
            return sentences(unsplit, GainLeaf(first, 0.0).reason)
        outputs = np.delete(self.asks, self.splits)
        return msg(
            "{tree} first splits at {place}, for a gain of {gain}. Its {count} leaves have "
            "outputs from {low} to {high}.",
            tree=self.subject,
            place=place_of(first, Divided(first, 0.0).cut),
            gain=gains_of(tree.arrays)[0],
            count=len(outputs),
            low=outputs.min(),
            high=outputs.max(),
        )

    @property
    def formula(self) -> str:
        """The working of the leaf that holds the steepest row."""
        splitter, tree = self.grown.splitter, self.learner.tree
        assert isinstance(splitter, GapSplitter)
        row = np.abs(splitter.criterion.gradients).argmax()
        leaf = tree.arrays.leaves_of(self.state.data.points[row][None])[0]
        return output_formula(splitter.criterion, tree.nodes[leaf])

    @property
    def is_key(self) -> bool:
        return self.state.rounds < 2 and self.output == 0

    @recent
    def inside(self) -> Run:
        outline, grown = self.booster.outline(self.learner.tree), self.grown
        return self.run_of(GROWING, outline.steps(grown.data, grown.splitter, IN_GAINS))


class Pruned(TreeOfRound):
    LINE = lines.PRUNE

    @property
    def splits(self) -> Ints:
        return kept_splits(self.learner.tree)

    @property
    def tree_state(self) -> TreeState:
        return replace(self.grown, pruned=len(self.learner.tree.pruned))

    @property
    def weakest(self) -> float:
        """The lowest gain among the pruned splits, or else among those just above the leaves."""
        tree, arrays = self.learner.tree, self.learner.tree.arrays
        above_leaves = np.setdiff1d(arrays.splits, arrays.parent[arrays.splits[1:]])
        return float(gains_of(arrays)[tree.pruned or above_leaves].min())

    @property
    def title(self) -> Message:
        return msg("Round {number}: prune", number=self.state.rounds + 1)

    @property
    def text(self) -> Message:
        gain, gamma = contrast(self.weakest, self.booster.gamma)
        values = {"tree": self.subject, "gain": gain, "gamma": gamma}
        if not self.learner.tree.pruned:
            return msg(
                "{tree} keeps every split. The weakest one above two leaves gains {gain}, which "
                "is at least γ = {gamma}.",
                **values,
            )
        undone = plural(
            "{tree} loses {n} split, which gains only {gain}: less than γ = {gamma}, the price "
            "of a split.",
            "{tree} loses {n} splits that gain less than γ = {gamma}, the price of a split. The "
            "weakest gains {gain}.",
            len(self.learner.tree.pruned),
            **values,
        )
        left = plural(
            "It is left with {n} leaf.", "It is left with {n} leaves.", len(self.splits) + 1
        )
        return sentences(undone, left)

    @property
    def formula(self) -> str:
        return pruning.margin_formula(self.weakest, self.booster.gamma)

    @property
    def decision(self) -> Hashable:
        return tuple(self.learner.tree.pruned)

    @property
    def is_key(self) -> bool:
        return self.state.rounds < 2 and self.output == 0

    @recent
    def inside(self) -> Run:
        return self.run_of(PRUNING, pruning.pruning_steps(self.grown, self.booster.gamma))


class Added(boosting.Added):
    # h is the hessian here.
    OUTPUT = "f"
