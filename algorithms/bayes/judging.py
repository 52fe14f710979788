"""The steps that classify the query: one factor at a time, and then the posterior."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.bayes import lines
from algorithms.bayes.likelihoods import Tally
from algorithms.bayes.query import WORD_VARIANTS, Fact
from algorithms.bayes.state import BayesState, Working, likeliest
from algorithms.core.arrays import TIE, Floats
from algorithms.core.dataset import Dataset
from algorithms.core.formula import formula, operand, series, sum_of, vector
from algorithms.core.messages import Message, msg, number, percent, plural, sentences
from algorithms.core.scores import verdict
from algorithms.core.step import LazySteps, Step

# A product whose log is beyond this is shown as its log: it is too small to be read.
PLAIN_LOG = 60


def from_log(log: float) -> str:
    """A number from its log, even if it is too large or too small for a float."""
    if abs(log) < 700:
        return number(math.exp(log))
    return f"10^{number(log / math.log(10))}"


def chance(share: float) -> str:
    """No smoothed chance is quite 0 or 1, so none is rounded to that."""
    if 0.001 <= share <= 0.999:
        return percent(share)
    return str(msg("under 0.1%") if share < 0.5 else msg("over 99.9%"))


def favours(data: Dataset, logs: Floats, what: Message) -> Message:
    """Which class a factor speaks for, against the one that it suits next best."""
    best = int(likeliest(logs))
    rival = int(likeliest(np.where(np.arange(len(logs)) == best, -np.inf, logs)))
    named = {"what": what, "best": data.class_name(best), "rival": data.class_name(rival)}
    if logs[best] - logs[rival] < 0.005:
        return msg("The likelihood of {what} is about the same in {best} and {rival}.", **named)
    times = from_log(logs[best] - logs[rival])
    return msg(
        "The likelihood of {what} is {times} times as high in {best} as in {rival}.",
        times=times,
        **named,
    )


class QueryStep(Step[BayesState]):
    is_key = True

    @property
    def working(self) -> Working:
        assert self.state.working is not None
        return self.state.working

    @property
    def objective(self) -> float:
        return float(self.working.beliefs[self.state.used, self.working.leader()])

    @property
    def decision(self) -> Hashable:
        return self.working.leader(self.state.used)

    def _lead(self, since: int) -> Message:
        working, used = self.working, self.state.used
        leader = working.leader(used)
        values = {
            "name": self.state.data.class_name(leader),
            "before": chance(working.beliefs[since, leader]),
            "after": chance(working.beliefs[used, leader]),
        }
        if values["before"] == values["after"]:
            return msg("The chance of {name} stays at {after}.", **values)
        if leader != working.leader(since):
            return msg("So {name} takes the lead, going from {before} to {after}.", **values)
        return msg("The chance of {name} goes from {before} to {after}.", **values)

    def _product(self, since: int, symbols: str) -> str:
        before, after = self.working.scores[[since, self.state.used]]
        factor = self.working.factors[since + 1 : self.state.used + 1].sum(axis=0)
        if np.abs([before, after]).max() > PLAIN_LOG:
            sums = series((sum_of(pair) for pair in zip(before, factor, strict=True)), r",\,")
            return rf"\ln s_c\gets \ln s_c+\ln {symbols}=({sums})={vector(after)}"
        pairs = zip(np.exp(before), np.exp(factor), strict=True)
        products = series((rf"{operand(a)}\times {operand(b)}" for a, b in pairs), r",\,")
        return rf"s_c\gets s_c\times {symbols}=({products})={vector(np.exp(after))}"


class Asked(QueryStep):
    LINE = lines.ASK

    @property
    def title(self) -> Message:
        return msg("A query")

    @property
    def text(self) -> Message:
        case, model = self.working.case, self.state.model
        if case.row is not None:
            asked = msg(
                "Now classify {row}, as if its class were unknown.", row=model.data.name(case.row)
            )
        elif case.is_mean:
            asked = msg("Now classify a new point, in the middle of the data.")
        elif model.variant in WORD_VARIANTS:
            asked = msg("Now classify a new message.")
        else:
            asked = msg("Now classify a new row.")
        if not case.ignored:
            return sentences(asked, msg("Each class's score starts at its prior."))
        skipped = plural(
            "Each class's score starts at its prior; “{word}” has no column, and is skipped.",
            "Each class's score starts at its prior; {n} words, such as “{word}”, have no column "
            "and are skipped.",
            len(case.ignored),
            word=case.ignored[0][:24],
        )
        return sentences(asked, skipped)

    @property
    def formula(self) -> str:
        return formula("s_c=P(c)=$priors", priors=vector(self.state.model.priors))


class Multiplied(QueryStep):
    LINE = lines.MULTIPLY

    @property
    def fact(self) -> Fact:
        return self.working.case.facts[self.state.used - 1]

    @property
    def feature(self) -> int:
        return self.fact.feature

    @property
    def title(self) -> Message:
        return self.fact.name

    @property
    def text(self) -> Message:
        own, used = self.state.model.likelihoods[self.feature], self.state.used
        seen = favours(self.state.data, self.working.factors[used], self.fact.name)
        if (
            isinstance(own, Tally)
            and not own.counts[:, own.outcomes(np.array([self.fact.value]))].any()
        ):
            seen = msg(
                "Training never saw {what}, so only α gives it a chance.", what=self.fact.name
            )
        return sentences(seen, self._lead(used - 1))

    @property
    def formula(self) -> str:
        is_repeated = self.state.model.variant == "multinomial" and self.fact.value != 1
        return self._product(self.state.used - 1, r"P(x\,|\,c)" + "^m" * is_repeated)


@dataclass(frozen=True, eq=False)
class RestMultiplied(QueryStep):
    """All the facts from `first` on, so that a long query doesn't make a long run."""

    first: int

    LINE = lines.MULTIPLY

    @property
    def are_absent(self) -> bool:
        rest = self.working.case.facts[self.first :]
        return self.state.model.variant == "bernoulli" and all(own.value <= 0 for own in rest)

    @property
    def title(self) -> Message:
        if self.are_absent:
            return msg("{n} absent words", n=len(self.inside))
        return msg("{n} more factors", n=len(self.inside))

    @property
    def text(self) -> Message:
        if self.are_absent:
            rest = msg(
                "To the Bernoulli model, the {n} words that are absent are evidence too.",
                n=len(self.inside),
            )
        else:
            rest = msg("The other {n} factors are multiplied in likewise.", n=len(self.inside))
        return sentences(rest, self._lead(self.first))

    @property
    def formula(self) -> str:
        return self._product(self.first, r"{\prod}_j\,P(x_j\,|\,c)")

    @property
    def inside(self) -> Sequence[Step[Any]]:
        every = LazySteps(self.state.used, lambda k: Multiplied(replace(self.state, used=k + 1)))
        return every[self.first :]


def answer(data: Dataset, working: Working) -> Message:
    best, scores = working.leader(), working.scores[-1]
    values = {"name": data.class_name(best), "share": chance(working.beliefs[-1, best])}
    if np.count_nonzero(scores >= scores.max() - TIE) > 1:
        return msg("There is a tie at {share}, so the first class, {name}, wins.", **values)
    return msg("The likeliest class is {name}, at {share}.", **values)


class Normalised(QueryStep):
    LINE = lines.NORMALISE

    @property
    def title(self) -> Message:
        return msg("The posterior")

    @property
    def text(self) -> Message:
        divided = msg(
            "Divided by their sum, the scores are the posterior: each class's chance, given "
            "the query."
        )
        return sentences(divided, answer(self.state.data, self.working))

    @property
    def formula(self) -> str:
        scores, best = self.working.scores[-1], self.working.leader()
        symbols = r"\frac{s_c}{{\sum}_k\,s_k}"
        if abs(scores[best]) > PLAIN_LOG:
            scores, symbols = scores - scores.max(), r"\frac{1}{{\sum}_k\,s_k/s_c}"
        return formula(
            r"P(c\,|\,x)=$symbols=\frac{$own}{$all}=$posterior",
            symbols=symbols,
            own=np.exp(scores[best]),
            all=sum_of(np.exp(scores)),
            posterior=self.working.beliefs[-1, best],
        )


class Stopped(QueryStep):
    LINE = lines.ANSWER

    @property
    def title(self) -> Message:
        return msg("The result")

    @property
    def text(self) -> Message:
        done = msg(
            "Done: the answer is {name}, and any row can be classified in the same way.",
            name=self.state.data.class_name(self.working.leader()),
        )
        return sentences(done, verdict(self.state))
