"""The support vector machine: its parameters, its result, and one machine for each two classes."""

import itertools
import math
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats, Ints, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.memory import CHECKPOINT_BYTES
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import TASK, Choice, Integer, Real, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Predictor
from algorithms.core.run import Run
from algorithms.svm import inspector, lines
from algorithms.svm.kernels import Kernel
from algorithms.svm.problem import Problem
from algorithms.svm.quiz import questions
from algorithms.svm.smo import smo
from algorithms.svm.state import Machine, MachineState, VotingState
from algorithms.svm.steps import Ending, PairTrained, Stopped, VotingStarted, VotingStopped


def svm(data: Dataset, **values: Any) -> Steps:
    kernel = kernel_for(data, values)

    def machine(rows: Dataset, budget: int) -> Steps:
        problem = Problem(rows, kernel, values["C"], values["epsilon"], values["tol"])
        return smo(rows, problem, values["max_iter"], budget)

    if not lines.has_many_classes(data):
        yield from machine(data, CHECKPOINT_BYTES)
        return

    state = VotingState(data)
    yield VotingStarted(state)
    pairs = list(itertools.combinations(range(data.class_count), 2))
    endings: list[Ending] = []
    for pair in pairs:
        rows = read_only(np.flatnonzero(np.isin(data.targets, pair)))
        theirs = data.subset(rows)
        run = Run(ALGORITHM, theirs, values, machine(theirs, CHECKPOINT_BYTES // len(pairs)))
        last = (yield from run.record())[-1]
        assert isinstance(last, Stopped)
        endings.append(last.ending)
        state = VotingState(data, (*state.machines, Machine(last.state, rows[: theirs.train_rows])))
        yield PairTrained(state, run)
    yield VotingStopped(state, tuple(endings))


def kernel_for(data: Dataset, values: Values) -> Kernel:
    return Kernel.fit(values["kernel"], values["gamma"], values["degree"], values["coef0"], data.X)


class SVMResult(Predictor):
    _state: MachineState | VotingState

    @property
    def support_(self) -> Ints:
        """As in scikit-learn, grouped by class."""
        rows, data = self._state.supports, self._state.data
        return rows if data.task == "regression" else rows[np.argsort(data.y[rows], kind="stable")]

    @property
    def n_support_(self) -> Ints:
        rows, data = self._state.supports, self._state.data
        if data.task == "regression":
            return np.array([len(rows)])
        return np.bincount(data.y[rows], minlength=data.class_count)

    def decision_function(self, X: Any) -> Floats:
        """f(x). For many classes, each class's votes, with its confidence squeezed into ±1/3."""
        if isinstance(self._state, MachineState):
            return self._state.values(self._points(X))
        votes, confidence = self._state.ballots(self._points(X))
        return np.asarray(votes + confidence / (3 * (np.abs(confidence) + 1))).T


def check(data: Dataset, values: Values) -> None:
    check_two_classes(data)
    if data.task == "regression" and math.isinf(values["C"]):
        raise InputError(
            msg("A hard margin (C = inf) is for classes. For regression, give a finite C.")
        )
    kernel = kernel_for(data, values)
    squares = kernel.placed(data.points)[1].max(keepdims=True)
    with np.errstate(over="ignore", invalid="ignore"):
        largest = np.abs(kernel.of(np.concatenate([squares, -squares]), squares, squares)).max()
    if not largest < 1e100:
        raise InputError(
            msg(
                "The kernel's values are too large to compute. Scale the features, or lower "
                "gamma or degree."
            )
        )


def _only_for(*kernels: str) -> Any:
    def idle(values: Values, data: Dataset) -> Message | None:
        if values["kernel"] in kernels:
            return None
        return msg("Not used by the {kernel} kernel.", kernel=KERNELS[values["kernel"]])

    return idle


def _only_for_numbers(values: Values, data: Dataset) -> Message | None:
    return None if data.task == "regression" else msg("Only for regression.")


def _objective(run: Run) -> Message:
    if lines.voting(run):
        return msg("support vectors")
    return msg("total slack") if run.data.task == "regression" else msg("width of the margin")


KERNELS = {
    "linear": msg("linear"),
    "poly": msg("poly"),
    "rbf": msg("RBF"),
    "sigmoid": msg("sigmoid"),
}

ALGORITHM = Algorithm(
    id="svm",
    title=msg("Support vector machine"),
    summary=msg("The widest street between two classes, held by a few points."),
    parameters=(
        Choice(
            "kernel",
            msg("Kernel"),
            msg("How alike two points are. Any but the linear one can bend the boundary."),
            default="linear",
            options=KERNELS,
            place="main",
        ),
        Real(
            "C",
            msg("Cost of a violation"),
            msg("A larger C tolerates fewer points inside the margin, and inf tolerates none."),
            default=1.0,
            above=0,
            at_most=1e15,
            slider=(0.01, 1000),
            log=True,
            words={"inf": math.inf},
            past_end="inf",
            place="main",
        ),
        Real(
            "gamma",
            msg("Kernel sharpness"),
            msg("A larger gamma shortens each point's reach. scale is 1 / (features × variance)."),
            default="scale",
            above=0,
            slider=(0.01, 100),
            log=True,
            words={"scale": "scale", "auto": "auto"},
            stands_for=lambda values, data: kernel_for(data, values).gamma,
            idle=_only_for("poly", "rbf", "sigmoid"),
            place="main",
        ),
        Integer(
            "degree",
            msg("Degree"),
            msg("The power in the polynomial kernel."),
            default=3,
            at_least=0,
            at_most=20,
            slider=(1, 8),
            idle=_only_for("poly"),
            place="more",
        ),
        Real(
            "coef0",
            msg("Kernel offset"),
            msg("The constant added inside the polynomial and sigmoid kernels."),
            default=0.0,
            slider=(-3, 3),
            idle=_only_for("poly", "sigmoid"),
            place="more",
        ),
        Real(
            "epsilon",
            msg("Half-width of the tube"),
            msg("In regression, an error smaller than this costs nothing."),
            default=0.1,
            at_least=0,
            slider=lambda data: (0.0, float(f"{data.y.std() or 1:.1g}")),
            idle=_only_for_numbers,
            place="more",
        ),
        Real(
            "tol",
            msg("Tolerance"),
            msg("The run stops when no pair breaks the conditions by more than this."),
            default=1e-3,
            above=0,
            slider=(1e-6, 1),
            log=True,
            place="more",
        ),
        Integer(
            "max_iter",
            msg("Most updates"),
            msg("Each machine stops after this many updates, converged or not."),
            default=300_000,
            at_most=10_000_000,
            slider=(1, 300_000),
            log=True,
            place="more",
        ),
        TASK,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=svm,
    result=SVMResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=_objective,
    check=check,
    max_rows=20_000,
    quiz=questions,
    examples=(
        Example(msg("The widest street"), "street", rows=19),
        Example(
            msg("RBF on moons"),
            "moons",
            rows=90,
            noise=0.17,
            parameters={"kernel": "rbf", "C": 10, "gamma": 1},
        ),
        Example(
            msg("Three irises"),
            "iris",
            preparation=Preparation(features=("petal_length", "petal_width")),
        ),
        Example(msg("Fails on circles"), "circles", rows=80),
    ),
)
