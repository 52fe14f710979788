"""The steps that learn the model: the priors, and each feature's likelihoods."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.bayes import lines
from algorithms.bayes.likelihoods import Bells, CategoryTally, Likelihood, Tally, WordTally
from algorithms.bayes.query import fact
from algorithms.bayes.state import BayesState
from algorithms.core.formula import formula, series, tex, vector
from algorithms.core.messages import Message, msg, percent, plural, sentences
from algorithms.core.step import LazySteps, Step

_PLANS = {
    "gaussian": msg("Naive Bayes will fit a bell curve to each feature of each class."),
    "multinomial": msg("Naive Bayes will count how often each class uses each word."),
    "bernoulli": msg("Naive Bayes will count how many rows of each class have each word at all."),
    "categorical": msg("Naive Bayes will count how often each class has each category."),
}


class Started(Step[BayesState]):
    LINE = lines.TAKE

    @property
    def title(self) -> Message:
        return msg("The data")

    @property
    def text(self) -> Message:
        data = self.state.data
        here = msg(
            "Here are {n} training rows of {k} classes.", n=data.train_rows, k=data.class_count
        )
        return sentences(here, _PLANS[self.state.model.variant])


class Counted(Step[BayesState]):
    LINE = lines.PRIORS
    is_key = True

    @property
    def title(self) -> Message:
        return msg("The priors")

    @property
    def text(self) -> Message:
        model, data = self.state.model, self.state.data
        most = int(model.sizes.argmax())
        if np.ptp(model.sizes) == 0:
            found = msg("All are as common, at {share} each.", share=percent(model.priors[0]))
        else:
            found = msg(
                "The highest is {share}, for {name}, which has {size} of the {rows} rows.",
                name=data.class_name(most),
                size=model.sizes[most],
                rows=data.train_rows,
                share=percent(model.priors[most]),
            )
        return sentences(msg("A class's prior is its chance before we look at any feature."), found)

    @property
    def formula(self) -> str:
        model, rows = self.state.model, self.state.data.train_rows
        shares = series((rf"\frac{{{size}}}{{{rows}}}" for size in model.sizes), r",\,")
        return formula(
            r"P(c)=\frac{n_c}{n}=\left($shares\right)=$priors",
            shares=shares,
            priors=vector(model.priors),
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        return LazySteps(
            self.state.counted, lambda k: ClassCounted(replace(self.state, counted=k + 1), k)
        )


@dataclass(frozen=True, eq=False)
class ClassCounted(Step[BayesState]):
    group: int

    LINE = lines.PRIORS
    is_key = True

    @property
    def title(self) -> Message:
        return msg("{name}", name=self.state.data.class_name(self.group))

    @property
    def text(self) -> Message:
        return plural(
            "Of the {rows} training rows, {n} is {name}. Its prior is {share}.",
            "Of the {rows} training rows, {n} are {name}. Its prior is {share}.",
            self.state.model.sizes[self.group],
            rows=self.state.data.train_rows,
            name=self.title,
            share=percent(self.state.model.priors[self.group]),
        )

    @property
    def formula(self) -> str:
        return formula(
            r"P(c)=\frac{n_c}{n}=\frac{$size}{$rows}=$prior",
            size=self.state.model.sizes[self.group],
            rows=self.state.data.train_rows,
            prior=self.state.model.priors[self.group],
        )


@dataclass(frozen=True, eq=False)
class FeatureStep(Step[BayesState]):
    feature: int

    is_key = True

    @property
    def likelihood(self) -> Likelihood:
        return self.state.model.likelihoods[self.feature]

    @property
    def column(self) -> str:
        return self.state.data.features[self.feature]

    @property
    def outcome(self) -> int:
        """The one that the caption speaks of: the category that tells the classes apart best."""
        tally = self.likelihood
        if not isinstance(tally, CategoryTally):
            return 0
        return int(np.where(tally.counts.any(axis=0), np.ptp(tally.chances, axis=0), -1).argmax())


class Learnt(FeatureStep):
    LINE = lines.FEATURE

    @property
    def title(self) -> Message:
        return msg("Learn {feature}", feature=self.column)

    @property
    def text(self) -> Message:
        own, data = self.likelihood, self.state.data
        values = own.means if isinstance(own, Bells) else own.chances[:, self.outcome]
        low, high = np.argsort(values, kind="stable")[[0, -1]]
        names = {"least": data.class_name(low), "most": data.class_name(high)}
        if isinstance(own, Bells):
            return msg(
                "Each class gets a bell curve for {feature}, ignoring any other feature. The "
                "means run from {low} ({least}) to {high} ({most}).",
                feature=self.column,
                low=values[low],
                high=values[high],
                **names,
            )
        shares = {"low": percent(values[low]), "high": percent(values[high]), **names}
        if isinstance(own, WordTally):
            return msg(
                "Count “{word}” in each class. The chance that a word is “{word}” is {high} in "
                "{most}, and {low} in {least}.",
                word=self.column,
                **shares,
            )
        if isinstance(own, CategoryTally):
            return msg(
                "Count each class's rows by {feature}. They differ most on “{category}”: its "
                "chance is {high} in {most}, and {low} in {least}.",
                feature=self.column,
                category=data.category(self.feature, self.outcome),
                **shares,
            )
        return msg(
            "Count the rows that have “{word}”, however often. The chance that a row has it is "
            "{high} in {most}, and {low} in {least}.",
            word=self.column,
            **shares,
        )

    @property
    def formula(self) -> str:
        own = self.likelihood
        if isinstance(own, Bells):
            return formula(
                r"P(x\,|\,c)=N(x;\,\mu_c,\sigma_c)\qquad \mu=$means\qquad \sigma=$spreads",
                means=vector(own.means),
                spreads=vector(own.spreads),
            )
        groups = range(self.state.data.class_count)
        return formula(
            _SMOOTHED + r"=\left($fractions\right)=$chances",
            fractions=series((_fraction(own, k, self.outcome) for k in groups), r",\,"),
            chances=vector(own.chances[:, self.outcome]),
        )

    @property
    def decision(self) -> Hashable:
        own = self.likelihood
        return (own.means if isinstance(own, Bells) else own.chances).tobytes()

    @property
    def inside(self) -> Sequence[Step[Any]]:
        classes = self.state.data.class_count

        def one_class(group: int) -> ClassLearnt:
            state = replace(self.state, learnt=self.feature * classes + group + 1)
            return ClassLearnt(state, self.feature, group)

        return LazySteps(classes, one_class)


@dataclass(frozen=True, eq=False)
class ClassLearnt(FeatureStep):
    group: int

    LINE = lines.CLASS

    @property
    def title(self) -> Message:
        return msg("{name}", name=self.state.data.class_name(self.group))

    @property
    def text(self) -> Message:
        own, model, group = self.likelihood, self.state.model, self.group
        if isinstance(own, Bells):
            return msg(
                "In {name}, {feature} has a mean of {mean} and a standard deviation of {spread}. "
                "These are the middle and the width of its bell.",
                name=self.title,
                feature=self.column,
                mean=own.means[group],
                spread=own.spreads[group],
            )
        count, chance = own.counts[group, self.outcome], percent(own.chances[group, self.outcome])
        value = self.outcome if isinstance(own, CategoryTally) else 1
        seen = {
            "name": self.title,
            "fact": fact(model.data, model.variant, self.feature, value).name,
            "count": count,
            "total": own.totals[group],
        }
        if isinstance(own, WordTally):
            found = msg(
                "Of the words counted in {name}, {fact} makes up {count} of {total}.", **seen
            )
        else:
            found = msg("Of the rows of {name}, {fact} is in {count} of {total}.", **seen)
        if count == 0:
            smoothed = msg(
                "A chance of 0 would rule the class out, but adding α = {alpha} makes it {chance}.",
                alpha=own.alpha,
                chance=chance,
            )
        else:
            smoothed = msg(
                "With α = {alpha} added to each of the K = {kinds} counts, its chance is {chance}.",
                alpha=own.alpha,
                kinds=own.kinds,
                chance=chance,
            )
        return sentences(found, smoothed)

    @property
    def formula(self) -> str:
        own, group = self.likelihood, self.group
        if isinstance(own, Tally):
            return formula(
                _SMOOTHED + "=$fraction=$chance",
                fraction=_fraction(own, group, self.outcome),
                chance=own.chances[group, self.outcome],
            )
        size = self.state.model.sizes[group]
        return formula(
            r"\mu=\frac{{\sum}_i\,x_i}{n_c}=\frac{$sum}{$n}=$mean\qquad "
            r"\sigma^2=\frac{{\sum}_i\,(x_i-\mu)^2}{n_c}+\epsilon=$variance\qquad \sigma=$spread",
            sum=own.means[group] * size,
            n=size,
            mean=own.means[group],
            variance=own.variances[group],
            spread=own.spreads[group],
        )


@dataclass(frozen=True, eq=False)
class RestLearnt(Step[BayesState]):
    """All the features from `first` on, so that wide data doesn't make a long run."""

    first: int

    LINE = lines.FEATURE
    is_key = True

    @property
    def title(self) -> Message:
        return msg("Learn the rest")

    @property
    def text(self) -> Message:
        return msg(
            "The other {n} features are learnt in the same way, each as if it were the only one. "
            "Taking them to be independent within a class is what makes the model naive.",
            n=len(self.inside),
        )

    @property
    def inside(self) -> Sequence[Step[Any]]:
        data = self.state.data

        def one_feature(feature: int) -> Learnt:
            return Learnt(replace(self.state, learnt=(feature + 1) * data.class_count), feature)

        return LazySteps(len(data.features), one_feature)[self.first :]


_SMOOTHED = r"P(x\,|\,c)=\frac{N_{x,c}+\alpha}{N_c+\alpha K}"


def _fraction(tally: Tally, group: int, outcome: int) -> str:
    count, total, alpha = (
        tex(tally.counts[group, outcome]),
        tex(tally.totals[group]),
        tex(tally.alpha),
    )
    return rf"\frac{{{count}+{alpha}}}{{{total}+{alpha}\times {tex(tally.kinds)}}}"
