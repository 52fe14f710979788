"""The steps of gradient boosting, and what each says."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.formula import formula, operand
from algorithms.core.memory import recent
from algorithms.core.messages import Message, contrast, msg, percent, plural, sentences
from algorithms.core.run import Run
from algorithms.core.scores import verdict
from algorithms.core.step import Step
from algorithms.ensembles.boosting import lines
from algorithms.ensembles.boosting.losses import LogLoss
from algorithms.ensembles.boosting.state import BoostingState, Learner
from algorithms.trees.cart.algorithm import ALGORITHM as TREE

KEY_ROUNDS = (1, 2, 3, 10)


def worst_residual(state: BoostingState) -> tuple[int, int]:
    """Its line of scores and its row. The formulas follow this row as their example."""
    output, row = divmod(int(np.abs(state.residuals).argmax()), state.data.train_rows)
    return output, row


class BoostingStep(Step[BoostingState]):
    @property
    def objective(self) -> float:
        losses = self.state.ensemble.train_losses
        return losses[self.state.rounds] if self.state.has_constant else float("nan")

    @property
    def outputs(self) -> int:
        return len(self.state.ensemble.constant)

    @property
    def is_regression(self) -> bool:
        return self.state.data.task == "regression"


class Started(BoostingStep):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        rows = self.state.data.train_rows
        plan = msg(
            "Boosting will predict {target} with a sum of small trees, each fitted to the "
            "mistakes of those before it.",
            target=self.state.data.target,
        )
        return sentences(
            plural("Here is {n} training row.", "Here are {n} training rows.", rows), plan
        )


class Constant(BoostingStep):
    LINE = lines.CONSTANT
    is_key = True

    @property
    def title(self) -> Message:
        return msg("The constant")

    @property
    def text(self) -> Message:
        data, constant = self.state.data, self.state.ensemble.constant
        if self.is_regression:
            return msg(
                "The first guess is the same for every row: the mean, {mean}. Its mean squared "
                "error is {loss}.",
                mean=constant[0],
                loss=self.objective,
            )
        if self.outputs == 1:
            return msg(
                "The first guess is the same for every row: {share} are {name}, so its score, the "
                "log-odds, starts at {score}.",
                share=percent(data.y.mean()),
                name=data.class_name(1),
                score=constant[0],
            )
        return msg(
            "The first guess is the same for every row: each of the {count} classes gets a score "
            "from its share of the rows. The log loss is {loss}.",
            count=self.outputs,
            loss=self.objective,
        )

    @property
    def formula(self) -> str:
        y, first = self.state.data.y, self.state.ensemble.constant[0]
        if self.is_regression:
            return formula(
                r"F_0=\frac{1}{n}\,{\sum}\,y_i=\frac{$sum}{$n}=$f", sum=y.sum(), n=len(y), f=first
            )
        if self.outputs == 1:
            return formula(
                r"F_0=\ln\frac{p}{1-p}=\ln\frac{$yes}{$no}=$f",
                yes=y.sum(),
                no=len(y) - y.sum(),
                f=first,
            )
        return formula(
            r"F_{0,k}=\ln\,p_k-\frac{1}{K}\,{\sum}\,\ln\,p_j"
            r"\qquad F_{0,0}=\ln\frac{$count}{$n}-$mean=$f",
            count=int(np.count_nonzero(y == 0)),
            n=len(y),
            mean=operand(np.log(np.mean(y == 0)) - first),
            f=first,
        )


class Residuals(BoostingStep):
    LINE = lines.RESIDUALS

    @property
    def example(self) -> tuple[int, int]:
        """The line of scores and the row that this step speaks of."""
        return worst_residual(self.state)

    @property
    def example_name(self) -> Message:
        return msg("largest residual")

    @property
    def title(self) -> Message:
        return msg("Round {number}: residuals", number=self.state.rounds + 1)

    @property
    def text(self) -> Message:
        output, row = worst_residual(self.state)
        values = {"row": self.state.data.name(row), "residual": self.state.residuals[output, row]}
        if self.is_regression:
            return msg(
                "A residual is what the model still gets wrong: the true value minus the "
                "prediction. The largest is {residual}, at {row}.",
                **values,
            )
        return msg(
            "A residual is the truth (1 or 0) minus the predicted chance. The largest is "
            "{residual}, at {row}, for {name}.",
            name=self.state.data.class_name(output if self.outputs > 1 else 1),
            **values,
        )

    @property
    def formula(self) -> str:
        output, row = worst_residual(self.state)
        residual, truth = self.state.residuals[output, row], self.state.data.y[row]
        if self.outputs > 1:
            truth = int(truth == output)
        return formula(
            "r=y-$guess=$truth-$predicted=$residual",
            guess="F(x)" if self.is_regression else "p(x)",
            truth=truth,
            predicted=operand(truth - residual),
            residual=residual,
        )

    @property
    def decision(self) -> Hashable:
        return worst_residual(self.state)

    @property
    def is_key(self) -> bool:
        return self.state.rounds == 0


@dataclass(frozen=True, eq=False)
class Fitted(BoostingStep):
    output: int

    LINE = lines.FIT

    @property
    def learner(self) -> Learner:
        return self.state.ensemble.rounds[self.state.rounds][self.output]

    @property
    def asks(self) -> Floats:
        """What each node of the tree asks for at this step."""
        return self.learner.values

    @property
    def splits(self) -> Ints:
        return self.learner.tree.arrays.splits

    @property
    def title(self) -> Message:
        number = self.state.rounds + 1
        if self.outputs == 1:
            return msg("Round {number}: the tree", number=number)
        name = self.state.data.class_name(self.output)
        return msg("Round {number}: the tree for {name}", number=number, name=name)

    @property
    def text(self) -> Message:
        data, (tree, values) = self.state.data, self.learner
        leaves = np.delete(values, tree.arrays.splits)
        if self.outputs > 1:
            fitted = msg(
                "A tree is fitted to the residuals for {name}.", name=data.class_name(self.output)
            )
        elif tree.nodes[0].size < data.train_rows:
            fitted = plural(
                "A tree is fitted to the residual of {n} random row.",
                "A tree is fitted to the residuals of {n} random rows.",
                tree.nodes[0].size,
            )
        else:
            fitted = msg("A tree is fitted to the residuals.")
        if len(leaves) == 1:
            return sentences(
                fitted, msg("It makes no split, and asks for {all} everywhere.", all=leaves[0])
            )
        split = tree.split(0)
        # Between classes a leaf is rescaled, and must not seem to disagree with the tree's steps.
        said = {
            "asks": msg("corrections") if self.is_regression else msg("rescaled mean residuals"),
            "feature": data.features[split.feature],
            "threshold": split.written,
        }
        if len(leaves) == 2:
            stump = msg(
                "Its leaves hold {asks}: {left} where {feature} ≤ {threshold}, and {right} "
                "elsewhere.",
                left=leaves[0],
                right=leaves[1],
                **said,
            )
            return sentences(fitted, stump)
        asks = msg(
            "It first splits at {feature} ≤ {threshold}; its {count} leaves hold {asks}, from "
            "{low} to {high}.",
            count=len(leaves),
            low=leaves.min(),
            high=leaves.max(),
            **said,
        )
        return sentences(fitted, asks)

    @property
    def formula(self) -> str:
        """The working of the leaf that holds the largest residual."""
        ensemble, (tree, values) = self.state.ensemble, self.learner
        bag = ensemble.bag(self.state.rounds)
        residuals = self.state.residuals[self.output][bag]
        leaves = tree.arrays.leaves_of(self.state.data.X[bag])
        leaf = leaves[np.abs(residuals).argmax()]
        if not isinstance(ensemble.loss, LogLoss):
            return formula(
                r"h=\frac{{\sum}\,r_i}{n}=\frac{$sum}{$n}=$value",
                sum=values[leaf] * tree.nodes[leaf].size,
                n=tree.nodes[leaf].size,
                value=values[leaf],
            )
        pull, curvature = ensemble.loss.newton_sums(len(values), leaves, residuals)
        many = self.outputs > 1
        return formula(
            r"h=$symbols\frac{{\sum}\,r_i}{{\sum}\,p_i(1-p_i)}=$share\frac{$pull}{$curvature}"
            "$sign$value",
            # A leaf with next to no curvature is given 0, by convention.
            sign="=" if values[leaf] or curvature[leaf] > 1e-100 else r"\to ",
            symbols=r"\frac{K-1}{K}\times " * many,
            share=rf"\frac{{{self.outputs - 1}}}{{{self.outputs}}}\times " * many,
            pull=pull[leaf],
            curvature=curvature[leaf],
            value=values[leaf],
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.learner.tree.decisions)

    @property
    def is_key(self) -> bool:
        return self.state.rounds == 0 and self.output == 0

    @recent
    def inside(self) -> Run:
        ensemble = self.state.ensemble
        data, splitter = ensemble.task(
            self.state.residuals[self.output], ensemble.bag(self.state.rounds)
        )
        rules = {
            "max_depth": ensemble.rules.max_depth,
            "min_samples_leaf": ensemble.rules.min_samples_leaf,
        }
        steps = ensemble.outline(self.learner.tree).steps(data, splitter, {})
        return Run(TREE, data, TREE.settle(data, rules), steps).finish()


class Added(BoostingStep):
    LINE = lines.ADD
    # The letter for a tree's output.
    OUTPUT: ClassVar[str] = "h"

    @recent
    def previous(self) -> BoostingState:
        return replace(self.state, rounds=self.state.rounds - 1)

    @property
    def title(self) -> Message:
        return msg("Round {number}: add", number=self.state.rounds)

    @property
    def text(self) -> Message:
        ensemble, rounds = self.state.ensemble, self.state.rounds
        added = plural(
            "The tree's corrections are added to the model, times the learning rate of {rate}.",
            "The {n} trees' corrections are added to the model, times the learning rate of {rate}.",
            self.outputs,
            rate=float(ensemble.rate),
        )
        before, after = contrast(*ensemble.train_losses[rounds - 1 : rounds + 1])
        values = {"loss": ensemble.loss.label, "before": before, "after": after}
        if not ensemble.test_losses:
            return sentences(added, msg("The {loss} goes from {before} to {after}.", **values))
        moved = msg(
            "The {loss} goes from {before} to {after}, and is {test} on the test rows.",
            test=ensemble.test_losses[rounds],
            **values,
        )
        return sentences(added, moved)

    @property
    def formula(self) -> str:
        output, row = worst_residual(self.previous)
        tree, values = self.state.ensemble.rounds[self.previous.rounds][output]
        return formula(
            r"F_{$new}(x)=F_{$old}(x)+\eta\,$tree(x)=$before+$rate\times $step=$after",
            tree=self.OUTPUT,
            new=str(self.state.rounds),
            old=str(self.previous.rounds),
            before=self.previous.scores[output, row],
            rate=self.state.ensemble.rate,
            step=operand(values[tree.arrays.leaves_of(self.state.data.points[row][None])[0]]),
            after=self.state.scores[output, row],
        )

    @property
    def is_key(self) -> bool:
        return self.state.rounds in KEY_ROUNDS


class Stopped(BoostingStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        done = plural(
            "Done: the one round that n_estimators asks for is in the model.",
            "Done: all {n} rounds that n_estimators asks for are in the model.",
            self.state.rounds,
        )
        return sentences(done, verdict(self.state))
