"""Naive Bayes: a class's score is its prior times one likelihood for each feature."""

from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.bayes import inspector, lines
from algorithms.bayes.judging import Asked, Multiplied, Normalised, RestMultiplied, Stopped
from algorithms.bayes.learning import Counted, Learnt, RestLearnt, Started
from algorithms.bayes.likelihoods import LEARNERS, Likelihood
from algorithms.bayes.query import WORD_VARIANTS, read_query
from algorithms.bayes.state import BayesState, Model
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg, sentences
from algorithms.core.parameters import TASK, Choice, Query, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.core.table import Takes

# This many get a step of their own, and the rest are the finer steps of one more.
FEATURES_IN_TURN, FACTS_IN_TURN = 3, 8


def naive_bayes(
    data: Dataset, variant: str, alpha: float, var_smoothing: float, query: Any
) -> Steps:
    sizes, features = np.bincount(data.y), len(data.features)
    likelihoods: list[Likelihood] = []
    state = BayesState(data, Model(data, variant, sizes, likelihoods))
    yield Started(state)
    yield Counted(state := replace(state, counted=len(sizes)))

    smoothing = var_smoothing if variant == "gaussian" else alpha
    learn = yield from LEARNERS[variant](data, sizes, smoothing)
    shown = _in_turn(features, FEATURES_IN_TURN)
    for feature in range(features):
        likelihoods.append(learn(feature))
        state = replace(state, learnt=len(likelihoods) * len(sizes))
        yield Learnt(state, feature) if feature < shown else None
    if shown < features:
        yield RestLearnt(state, shown)

    case = read_query(data, variant, query)
    yield Asked(state := replace(state, working=state.model.weigh(case)))
    present = sum(variant != "bernoulli" or fact.value > 0 for fact in case.facts)
    shown = _in_turn(len(case.facts), min(present, FACTS_IN_TURN))
    for used in range(1, shown + 1):
        yield Multiplied(state := replace(state, used=used))
    if shown < len(case.facts):
        yield RestMultiplied(state := replace(state, used=len(case.facts)), shown)
    yield Normalised(state := replace(state, is_normalised=True))
    yield Stopped(state)


def _in_turn(count: int, most: int) -> int:
    """One alone is too few to be "the rest"."""
    return count if count <= most + 1 else most


class BayesResult(ProbabilityPredictor):
    @property
    def class_count_(self) -> Ints:
        sizes: Ints = self._state.model.sizes
        return sizes

    @property
    def class_prior_(self) -> Floats:
        priors: Floats = self._state.model.priors
        return priors

    @property
    def class_log_prior_(self) -> Floats:
        return np.log(self.class_prior_)

    @property
    def theta_(self) -> Floats:
        return np.column_stack([own.means for own in self._likelihoods("gaussian")])

    @property
    def var_(self) -> Floats:
        return np.column_stack([own.variances for own in self._likelihoods("gaussian")])

    @property
    def feature_count_(self) -> Floats:
        return np.column_stack([own.counts[:, 0] for own in self._likelihoods(*WORD_VARIANTS)])

    @property
    def feature_log_prob_(self) -> Floats:
        chances = [own.chances[:, 0] for own in self._likelihoods(*WORD_VARIANTS)]
        return np.asarray(np.log(np.column_stack(chances)))

    @property
    def n_categories_(self) -> Floats:
        return np.array([own.kinds for own in self._likelihoods("categorical")])

    def _likelihoods(self, *variants: str) -> Any:
        if self._state.model.variant not in variants:
            raise AttributeError(f"Only these variants have that: {', '.join(variants)}.")
        return self._state.model.likelihoods

    def _points(self, X: Any) -> Floats:
        points = super()._points(X)
        if self._state.model.variant == "multinomial" and points.min() < 0:
            raise InputError(msg("X has a negative count. Give counts of 0 or more."))
        return points


TRY_SPAM = msg("For word counts, open the example “Spam: counts” (--data spam).")


def check(data: Dataset, values: Values) -> None:
    if data.task != "classification":
        raise InputError(msg("Naive Bayes tells classes apart. Set the task to classification."))
    check_two_classes(data)
    if values["variant"] == "multinomial" and data.points.min() < 0:
        row, feature = np.unravel_index(data.points.argmin(), data.points.shape)
        negative = msg(
            'Multinomial naive Bayes needs counts, but "{name}" is negative in {row} ({value}). '
            "For measurements, use the Gaussian variant.",
            name=data.features[feature],
            row=data.name(int(row)),
            value=data.points[row, feature],
        )
        raise InputError(sentences(negative, TRY_SPAM))
    if values["query"] is not None:
        read_query(data, values["variant"], values["query"])


def caution(data: Dataset, values: Values) -> Message | None:
    """scikit-learn takes measurements in every variant, so they are not refused."""
    variant = values["variant"]
    if variant == "gaussian" or not data.train_rows:
        return None
    if variant == "categorical":
        cells = (own for names in data.categories for own in names if isinstance(own, float))
        if all(own.is_integer() for own in cells):
            return None
        return msg(
            "These are measurements, but the categorical variant takes each different number as a "
            "category of its own. For text columns, open the example “Categories” (--data picnics)."
        )
    # The first rows are enough to tell, and this is asked at every move of a slider.
    first = data.X[:200]
    if variant == "bernoulli" and first.min() > 0 and data.X.min() > 0:
        doubt = msg(
            "Bernoulli naive Bayes only asks whether a value is above 0. Here all are, so the "
            "features tell it nothing."
        )
    elif first.min() >= 0 and np.array_equal(first, first.round()):
        return None
    elif variant == "bernoulli":
        doubt = msg("These aren't counts. Bernoulli naive Bayes only asks whether each is above 0.")
    else:
        doubt = msg("These aren't whole counts, but multinomial naive Bayes takes them for counts.")
    return sentences(doubt, TRY_SPAM)


def _reading(given: Values) -> str:
    variant = str(given.get("variant", "gaussian"))
    return "words" if variant in WORD_VARIANTS else variant


def _no_counts(values: Values, data: Dataset) -> Message | None:
    return msg("Bell curves have no counts.") if values["variant"] == "gaussian" else None


def _no_bells(values: Values, data: Dataset) -> Message | None:
    return None if values["variant"] == "gaussian" else msg("Counts have no bell curves.")


MESSAGE = "Free lunch! Click now to win"

ALGORITHM = Algorithm(
    id="naive-bayes",
    title=msg("Naive Bayes"),
    summary=msg("Each feature, taken on its own, moves the odds of a class."),
    parameters=(
        Choice(
            "variant",
            msg("Kind of features"),
            msg("Measurements, counts of words, words present or absent, or categories."),
            default="gaussian",
            options={
                "gaussian": msg("Gaussian"),
                "multinomial": msg("multinomial"),
                "bernoulli": msg("Bernoulli"),
                "categorical": msg("categorical"),
            },
            place="main",
        ),
        Real(
            "alpha",
            msg("Added to each count"),
            msg("Smoothing: it keeps something never seen in a class from ruling that class out."),
            default=1.0,
            at_least=1e-10,
            slider=(0.001, 100),
            log=True,
            idle=_no_counts,
            place="main",
        ),
        Real(
            "var_smoothing",
            msg("Widening of the bells"),
            msg("This share of the largest feature's variance is added to every bell's."),
            default=1e-9,
            at_least=1e-15,
            slider=(1e-9, 10),
            log=True,
            idle=_no_bells,
        ),
        Query(
            "query",
            msg("What to classify"),
            msg("A row of values, a message, or categories with commas between them."),
            default=None,
            reading=_reading,
            place="stage",
        ),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=naive_bayes,
    result=BayesResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("chance of the answer"),
    check=check,
    caution=caution,
    example_by="variant",
    takes=lambda given: Takes(categories=_reading(given) == "categorical", task="classification"),
    examples=(
        Example(
            msg("Penguin bells"),
            "penguins",
            preparation=Preparation(
                ("bill_length_mm", "flipper_length_mm"), test_size=0.2, sample=150
            ),
        ),
        Example(
            msg("Spam: counts"), "spam", parameters={"variant": "multinomial", "query": MESSAGE}
        ),
        Example(
            msg("Spam: yes or no"), "spam", parameters={"variant": "bernoulli", "query": MESSAGE}
        ),
        Example(
            msg("Categories"),
            "picnics",
            parameters={"variant": "categorical", "query": "sunny, cold, windy, weekend"},
        ),
        Example(msg("Fails on XOR"), "xor", rows=120),
    ),
)
