"""The steps of AdaBoost, and what each says."""

from collections.abc import Hashable
from dataclasses import dataclass

from algorithms.core.arrays import Flags
from algorithms.core.formula import MOST_TERMS, formula, sum_of
from algorithms.core.memory import recent
from algorithms.core.messages import Message, msg, percent, plural, sentences
from algorithms.core.run import Run
from algorithms.core.scores import verdict
from algorithms.core.step import Step
from algorithms.ensembles.adaboost import lines
from algorithms.ensembles.adaboost.state import AdaBoostState, Stump
from algorithms.ensembles.adaboost.stump import IN_WEIGHTS
from algorithms.ensembles.boosting.steps import KEY_ROUNDS
from algorithms.trees.cart.algorithm import ALGORITHM as TREE


class AdaBoostStep(Step[AdaBoostState]):
    @property
    def objective(self) -> float:
        return self.state.committee.train_errors[self.state.rounds]


class Started(AdaBoostStep):
    LINE = lines.EQUAL

    @property
    def title(self) -> Message:
        return msg("Equal weights")

    @property
    def text(self) -> Message:
        return msg(
            "All {n} training rows start with the same weight, {weight}. AdaBoost will take a "
            "vote of very small trees, each fitted with the hardest rows weighing most.",
            n=self.state.data.train_rows,
            weight=self.state.weights[0],
        )

    @property
    def formula(self) -> str:
        rows = self.state.data.train_rows
        return formula(r"w_i=\frac{1}{n}=\frac{1}{$n}=$weight", n=rows, weight=1 / rows)


@dataclass(frozen=True, eq=False)
class InRound(AdaBoostStep):
    # The round, from 0.
    number: int

    @property
    def stump(self) -> Stump:
        return self.state.committee.stumps[self.number]

    @recent
    def wrong(self) -> Flags:
        return self.state.committee.wrong(self.number)

    @property
    def learner(self) -> Message:
        return msg("stump") if self.state.committee.rules.max_depth == 1 else msg("tree")

    @property
    def is_key(self) -> bool:
        return self.number + 1 in KEY_ROUNDS[:-1]


class Fitted(InRound):
    LINE = lines.FIT

    @property
    def title(self) -> Message:
        return msg("Round {number}: the {learner}", number=self.number + 1, learner=self.learner)

    @property
    def text(self) -> Message:
        wrong = plural(
            "It gets {n} row wrong, which weighs {error}: that is its error.",
            "It gets {n} rows wrong, which weigh {error} in all: that is its error.",
            self.stump.mistakes,
            error=self.stump.error,
        )
        return sentences(self._rule(), wrong if self.stump.error else msg("It gets no row wrong."))

    def _rule(self) -> Message:
        data, tree = self.state.data, self.stump.outline.tree
        names = [data.class_name(answer) for answer in self.stump.answers[:3]]
        if len(tree.nodes) == 1:
            return msg("No cut can part the rows, so it says {name} everywhere.", name=names[0])
        split = tree.split(0)
        at = {"feature": data.features[split.feature], "threshold": split.written}
        if len(tree.nodes) > 3:
            leaves = len(tree.nodes) // 2 + 1
            return msg(
                "The tree first cuts at {feature} ≤ {threshold}, and has {n} leaves.",
                n=leaves,
                **at,
            )
        if self.stump.answers[1] == self.stump.answers[2]:
            return msg(
                "The best cut is at {feature} ≤ {threshold}, yet {name} is heaviest on both sides.",
                name=names[1],
                **at,
            )
        return msg(
            "The stump says {left} where {feature} ≤ {threshold}, and {right} elsewhere.",
            left=names[1],
            right=names[2],
            **at,
        )

    @property
    def formula(self) -> str:
        if not self.stump.error:
            return ""
        weights = self.state.weights[self.wrong]
        terms = sum_of([*weights[:MOST_TERMS], *weights[MOST_TERMS:][-1:]])
        return formula(
            r"e={\sum}_{\hat{y}_i\neq y_i}\,w_i=$terms$error",
            terms=f"{terms}=" * (len(weights) > 1),
            error=self.stump.error,
        )

    @property
    def decision(self) -> Hashable:
        return tuple(self.stump.outline.tree.decisions)

    @recent
    def inside(self) -> Run:
        committee = self.state.committee
        data, splitter = committee.training, committee.splitter(self.state.weights)
        parameters = TREE.settle(data, {"max_depth": committee.rules.max_depth})
        steps = self.stump.outline.steps(data, splitter, IN_WEIGHTS)
        return Run(TREE, data, parameters, steps).finish()


class Heard(InRound):
    LINE = lines.SAY

    @property
    def title(self) -> Message:
        return msg("Round {number}: its say", number=self.number + 1)

    @property
    def text(self) -> Message:
        stump = self.stump
        if not stump.error:
            return msg(
                "With an error of 0, the formula would give it an endless say. By convention it "
                "joins the vote with a say of {say}.",
                say=stump.say,
            )
        say = msg(
            "Its error of {error} beats a guess's {chance}, which earns it a say of {say}.",
            error=stump.error,
            chance=self.state.committee.chance,
            say=stump.say,
        )
        vote = plural(
            "So far it votes alone, and gets {wrong} of the training rows wrong.",
            "The vote of all {n} so far gets {wrong} of the training rows wrong.",
            self.state.rounds,
            wrong=percent(self.objective),
        )
        return sentences(say, vote)

    @property
    def formula(self) -> str:
        if not self.stump.error:
            return ""
        values = {
            "rate": self.state.committee.rate,
            "e": self.stump.error,
            "say": self.stump.say,
            "others": self.state.data.class_count - 1,
        }
        if self.state.data.class_count == 2:
            return formula(
                r"\alpha=\eta\,\ln\frac{1-e}{e}=$rate\times\ln\frac{1-$e}{$e}=$say", **values
            )
        return formula(
            r"\alpha=\eta\left(\ln\frac{1-e}{e}+\ln(K-1)\right)"
            r"=$rate\times\left(\ln\frac{1-$e}{$e}+\ln($others)\right)=$say",
            **values,
        )

    @property
    def is_key(self) -> bool:
        errors = self.state.committee.train_errors
        first_without_mistakes = self.objective == 0 and 0 not in errors[: self.state.rounds]
        return self.number + 1 in KEY_ROUNDS or first_without_mistakes


class Stopped(AdaBoostStep):
    LINE = lines.REPEAT

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        done = plural(
            "Done: the one round that n_estimators asks for is in the vote.",
            "Done: all {n} rounds that n_estimators asks for are in the vote.",
            self.state.rounds,
        )
        return sentences(done, verdict(self.state))


class Faultless(Stopped):
    LINE = lines.STOP

    @property
    def text(self) -> Message:
        done = msg("Stopped: round {n} left no mistake to learn from.", n=self.state.rounds)
        return sentences(done, verdict(self.state))


class AtChance(Stopped):
    LINE = lines.STOP

    @property
    def text(self) -> Message:
        committee, rounds = self.state.committee, self.state.rounds
        values = {"error": committee.stumps[rounds].error, "n": rounds + 1}
        if committee.rules.max_depth == 1:
            why = msg("Stopped: no stump beats chance in round {n} (error {error}).", **values)
        else:
            why = msg("Stopped: round {n}'s tree doesn't beat chance (error {error}).", **values)
        nothing = msg("It gets no say, so nothing is learnt. A greater max_depth may help.")
        return sentences(why, verdict(self.state) if rounds else nothing)
