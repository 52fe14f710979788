"""Resampling: count the classes, drop or repeat training rows, and fit the same tree again."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import RANDOM_STATE, TASK, Choice, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.core.run import Run
from algorithms.core.table import Takes
from algorithms.features.resampling import inspector, lines
from algorithms.features.resampling.state import Fit, ResamplingState, class_sizes, wanted_sizes
from algorithms.features.resampling.steps import Counted, Fitted, Resampled, Started, Stopped
from algorithms.trees.cart.algorithm import ALGORITHM as TREE


def resampling(
    data: Dataset, method: str, ratio: float, max_depth: int | None, random_state: int
) -> Steps:
    state, random = ResamplingState(data, method), np.random.default_rng(random_state)
    yield Started(state)

    sizes = class_sizes(data)
    yield Counted(state)

    state = yield from fit_tree(state, max_depth)
    yield Fitted(state)

    for group, count in enumerate(np.abs(wanted_sizes(sizes, method, ratio) - sizes).tolist()):
        if count:
            drawn = random.choice(np.flatnonzero(data.y == group), count, replace=method == "up")
            state = replace(state, drawn=np.append(state.drawn, drawn))
            yield Resampled(state, group, count)

    if len(state.drawn):
        state = yield from fit_tree(state, max_depth)
        yield Fitted(state)
    yield Stopped(state)


def fit_tree(
    state: ResamplingState, max_depth: int | None
) -> Generator[None, None, ResamplingState]:
    """The decision tree's own loop, on the sample as it stands."""
    rows = state.data.subset(state.sample)
    run = yield from Run(TREE, rows, TREE.settle(rows, {"max_depth": max_depth})).record()
    tree = run[-1].state
    return replace(state, fits=(*state.fits, Fit(tree, tree.predict(state.data.points))))


class ResamplingResult(ProbabilityPredictor):
    """It predicts with the tree that was fitted last."""

    _state: ResamplingState

    @property
    def sample_indices_(self) -> Ints:
        """Training rows in rising order, each as many times as it is used."""
        return self._state.sample


def check(data: Dataset, values: Values) -> None:
    if data.task != "classification":
        raise InputError(msg("Resampling evens out classes. Set the task to classification."))
    check_two_classes(data)
    rows = wanted_sizes(class_sizes(data), values["method"], values["ratio"]).sum()
    if rows > TREE.max_rows:
        raise InputError(
            msg(
                "Repeating rows would make {rows} of them, and the limit is {limit}. Lower the "
                "ratio, or drop rows instead.",
                rows=rows,
                limit=TREE.max_rows,
            )
        )


HELD_OUT = Preparation(test_size=0.4)

ALGORITHM = Algorithm(
    id="resampling",
    title=msg("Resampling"),
    summary=msg("Even out the classes, so that the rare one is not ignored."),
    parameters=(
        Choice(
            "method",
            msg("Method"),
            msg("Drop rows of the common classes, or repeat rows of the rare ones."),
            default="down",
            options={"down": msg("drop rows"), "up": msg("repeat rows")},
            place="main",
        ),
        Real(
            "ratio",
            msg("Rare to common"),
            msg("The size of the smallest class afterwards, as a share of the largest."),
            default=1.0,
            above=0,
            at_most=1,
            slider=(0.05, 1),
            place="main",
        ),
        replace(TREE.parameter("max_depth"), default=2, place="side"),
        RANDOM_STATE,
        replace(TASK, options={"classification": TASK.options["classification"]}),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=resampling,
    result=ResamplingResult,
    can_be_wrapped=False,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("recall of the rare class"),
    check=check,
    max_rows=TREE.max_rows,
    takes=lambda given: Takes(task="classification"),
    examples=(
        Example(msg("Drop common rows"), "imbalanced", 250, 1.3, HELD_OUT),
        Example(msg("Repeat rare rows"), "imbalanced", 250, 1.3, HELD_OUT, {"method": "up"}),
        Example(
            msg("Fails: learnt by heart"),
            "imbalanced",
            250,
            1.3,
            HELD_OUT,
            {"method": "up", "max_depth": None},
        ),
    ),
)
