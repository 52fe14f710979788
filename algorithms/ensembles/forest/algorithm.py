"""A random forest: many deep trees, each on its own bootstrap, averaged."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats, blocks
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import RANDOM_STATE, TASK, Integer, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.ensembles.forest import inspector, lines
from algorithms.ensembles.forest.bags import Bags
from algorithms.ensembles.forest.finer import ForestStep
from algorithms.ensembles.forest.quiz import questions
from algorithms.ensembles.forest.state import Forest, ForestState
from algorithms.ensembles.forest.steps import Drawn, Grown, Started, Stopped, Voted
from algorithms.trees.cart.algorithm import MAX_DEPTH, MIN_SAMPLES_LEAF

# The most that the trees of one run may take.
MOST_BYTES = 400_000_000


def plant(forest: Forest) -> Iterator[ForestStep | None]:
    """Trees without end: the caller takes as many as it wants."""
    data = forest.data
    state = ForestState(data, forest)
    yield Started(state)

    for number in itertools.count():
        counts = forest.counts(number)
        yield Drawn(state)

        run = yield from forest.bags.tree_run(number, counts).record()
        tree, leaves = run[-1].state.tree.arrays, np.empty(len(data.points), dtype=np.int32)
        for some in blocks(len(leaves), int(tree.depth[-1])):
            yield None
            leaves[some] = tree.leaves_of(data.points[some])
        forest.plant(tree, leaves)
        yield Grown(state)

        forest.totals.record(number + 1, forest.plus(state.totals, number))
        state = ForestState(data, forest, number + 1)
        judged, test = state.judged, slice(data.train_rows, None)
        out_of_bag = forest.decided(state.out_of_bag(judged))
        forest.oob_scores.append(forest.score(data.y[judged], out_of_bag))
        forest.test_scores.append(forest.score(data.targets[test], state.predicted(test)))
        yield Voted(state)


def features_per_split(max_features: str | float | None, data: Dataset) -> int:
    count = len(data.features)
    if max_features is None:
        return count
    if isinstance(max_features, str):
        return max(1, int(math.sqrt(count) if max_features == "sqrt" else math.log2(count)))
    if isinstance(max_features, float):
        return max(1, int(max_features * count))
    return min(max_features, count)


def random_forest(
    data: Dataset,
    n_estimators: int,
    max_features: str | float | None,
    max_depth: int | None,
    min_samples_leaf: int,
    random_state: int,
) -> Steps:
    # No tree depends on how many will follow, so one more tree costs only that tree.
    settings = (features_per_split(max_features, data), max_depth, min_samples_leaf, random_state)
    for step in data.resume("trees", settings, lambda: plant(Forest(Bags(data, *settings)))):
        yield step
        if isinstance(step, Voted) and step.state.trees == 1:
            check_room(step.state, n_estimators)
        if isinstance(step, Voted) and step.state.trees == n_estimators:
            yield Stopped(step.state)
            return


def check_room(state: ForestState, n_estimators: int) -> None:
    """The first tree tells how large the others will be."""
    arrays, answers, _ = state.members[0]
    size = answers.nbytes + sum(column.nbytes for column in vars(arrays).values())
    if size * n_estimators > MOST_BYTES:
        raise InputError(
            msg(
                "{trees} trees of about {nodes} nodes would take too much memory. Set "
                "n_estimators to {most} or fewer, or lower max_depth.",
                trees=n_estimators,
                nodes=len(arrays.left),
                most=MOST_BYTES // size,
            )
        )


class ForestResult(ProbabilityPredictor):
    _state: ForestState

    @property
    def oob_score_(self) -> float:
        """The accuracy or the R², over the rows that some tree left out."""
        return self._state.oob_score

    @property
    def feature_importances_(self) -> Floats:
        return self._state.importances


@dataclass(frozen=True, kw_only=True)
class CountOrShare(Integer):
    """As in scikit-learn, 1 is one and 1.0 is all."""

    def check(self, value: Any) -> Any:
        is_share = isinstance(value, float | np.floating) and 0 < value <= 1
        return float(value) if is_share else super().check(value)

    def _rule(self) -> Message:
        return msg("Give a whole number, 1 or more, or a share between 0 and 1.")


def _one_feature(values: Values, data: Dataset) -> Message | None:
    return msg("With one feature, there is none to leave out.") if len(data.features) == 1 else None


ALGORITHM = Algorithm(
    id="forest",
    title=msg("Random forest"),
    summary=msg("Many overfitted trees, averaged until their quirks cancel."),
    parameters=(
        Integer(
            "n_estimators",
            msg("Number of trees"),
            msg("More trees make the average steadier. They don't make it overfit."),
            default=30,
            at_most=1_000,
            slider=(1, 100),
            place="main",
        ),
        CountOrShare(
            "max_features",
            msg("Features per split"),
            msg("Each split draws this many at random. With none, it may use all: bagging."),
            default="sqrt",
            slider=lambda data: (1, max(2, len(data.features))),
            words={"sqrt": "sqrt", "log2": "log2", "none": None},
            past_end="none",
            stands_for=lambda values, data: features_per_split(values["max_features"], data),
            idle=_one_feature,
            place="main",
        ),
        replace(MAX_DEPTH, default=None, place="side"),
        MIN_SAMPLES_LEAF,
        RANDOM_STATE,
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=random_forest,
    result=ForestResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("out-of-bag score"),
    max_rows=100_000,
    quiz=questions,
    examples=(
        Example(
            msg("Noisy moons"), "moons", rows=120, noise=0.3, preparation=Preparation(test_size=0.3)
        ),
        Example(
            msg("Bagging a curve"),
            "sine",
            rows=60,
            noise=0.3,
            preparation=Preparation(test_size=0.3),
            parameters={"max_features": None},
        ),
        Example(
            msg("Six features"),
            "wine",
            preparation=Preparation(
                features=(
                    "flavanoids",
                    "color_intensity",
                    "alcohol",
                    "proline",
                    "ash",
                    "magnesium",
                ),
                test_size=0.3,
            ),
        ),
        Example(
            msg("Fails: no signal"), "uniform", rows=100, preparation=Preparation(test_size=0.3)
        ),
    ),
)
