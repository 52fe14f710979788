"""AdaBoost: a vote of stumps, each fitted with the last one's mistakes weighing more."""

import itertools
from dataclasses import replace

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_two_classes
from algorithms.core.arrays import Floats, read_only
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import TASK
from algorithms.core.preparation import Preparation
from algorithms.core.result import ProbabilityPredictor
from algorithms.core.table import Takes
from algorithms.ensembles.adaboost import inspector, lines
from algorithms.ensembles.adaboost.quiz import questions
from algorithms.ensembles.adaboost.reweighing import Reweighted
from algorithms.ensembles.adaboost.state import (
    AdaBoostState,
    Committee,
    Stump,
    reweighted,
    with_vote,
)
from algorithms.ensembles.adaboost.steps import (
    AtChance,
    Faultless,
    Fitted,
    Heard,
    Started,
    Stopped,
)
from algorithms.ensembles.boosting.algorithm import LEARNING_RATE, N_ESTIMATORS
from algorithms.trees.cart.algorithm import MAX_DEPTH
from algorithms.trees.cart.outline import outlined
from algorithms.trees.cart.state import likeliest


def samme(committee: Committee) -> Steps:
    """Rounds until one is faultless or useless: the caller takes as many as it wants."""
    data = committee.data
    state = AdaBoostState(data, committee)
    weights, votes = state.weights, committee.votes.after(0)
    yield Started(state)

    for number in itertools.count():
        outline = yield from outlined(committee.training, committee.splitter(weights))
        answers = read_only(likeliest(outline.tree.arrays.value))
        said = answers.take(outline.tree.arrays.leaves_of(data.points))
        wrong = said[: data.train_rows] != data.y
        error = float(weights.dot(wrong) / weights.sum())
        say = committee.say_for(error)
        committee.stumps.append(Stump(outline, answers, error, int(np.count_nonzero(wrong)), say))
        yield Fitted(state, number)
        if not committee.beats_chance(error):
            yield AtChance(state)
            return

        votes = with_vote(votes, said, say)
        committee.votes.record(number + 1, votes)
        committee.note_errors(votes)
        state = AdaBoostState(data, committee, number + 1, number)
        yield Heard(state, number)
        if error == 0:
            yield Faultless(state)
            return

        weights = reweighted(weights, wrong, say)
        committee.weights.record(number + 1, weights)
        state = AdaBoostState(data, committee, number + 1, number + 1)
        yield Reweighted(state, number)


def adaboost(
    data: Dataset, n_estimators: int, learning_rate: float, max_depth: int | None
) -> Steps:
    # No round depends on how many will follow, so one more round costs only that round.
    settings = learning_rate, max_depth
    for step in data.resume("stumps", settings, lambda: samme(Committee(data, *settings))):
        if isinstance(step, Stopped):
            unused = n_estimators - step.state.rounds
            yield type(step)(replace(step.state, rounds_unused=unused))
            return
        yield step
        if step and step.state.reweightings == n_estimators:
            yield Stopped(step.state)
            return


class AdaBoostResult(ProbabilityPredictor):
    """As in scikit-learn, a round that a run never used has a weight of 0 and an error of 1."""

    _state: AdaBoostState

    @property
    def estimator_weights_(self) -> Floats:
        return np.append(self._state.says, np.zeros(self._state.rounds_unused))

    @property
    def estimator_errors_(self) -> Floats:
        errors = [stump.error for stump in self._state.stumps]
        return np.array(errors + [1.0] * self._state.rounds_unused)

    @property
    def feature_importances_(self) -> Floats:
        return self._state.importances


ALGORITHM = Algorithm(
    id="adaboost",
    title=msg("AdaBoost"),
    summary=msg("A vote of stumps, each minding the last one's mistakes."),
    parameters=(
        replace(N_ESTIMATORS, help=msg("Each round adds one stump to the vote."), default=20),
        replace(
            LEARNING_RATE,
            help=msg("Scales every stump's say, and so how fast the weights change."),
            default=1.0,
            at_most=10,
            slider=(0.05, 2.0),
        ),
        replace(
            MAX_DEPTH,
            help=msg("A tree of depth 1 asks a single question, and is called a stump."),
            default=1,
            slider=(1, 6),
            past_end=None,
            place="side",
        ),
        replace(TASK, options={"classification": TASK.options["classification"]}),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=adaboost,
    result=AdaBoostResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("share of training rows wrong"),
    check=lambda data, values: check_two_classes(data),
    takes=lambda given: Takes(task="classification"),
    max_rows=1_000_000,
    quiz=questions,
    examples=(
        Example(msg("A bend from stumps"), "moons", rows=36, parameters={"n_estimators": 8}),
        Example(
            msg("A ring"),
            "circles",
            rows=160,
            noise=0.12,
            preparation=Preparation(test_size=0.25),
            parameters={"n_estimators": 50},
        ),
        Example(
            msg("Three penguins"),
            "penguins",
            preparation=Preparation(features=("bill_length_mm", "bill_depth_mm"), test_size=0.25),
        ),
        Example(msg("Fails: XOR"), "xor", rows=120, preparation=Preparation(test_size=0.25)),
    ),
)
