"""The quiz judges the algorithm's own decision right, a tie too, and a far worse answer wrong."""

import itertools

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algorithms import catalogue
from algorithms.clustering.dbscan.state import Status
from algorithms.core.messages import InputError
from algorithms.core.quiz import STEP_IN, WhatNumber, WhichCut, WhichOption, WhichPlace
from tests.algorithms.awkward import POINTS, awkward_case
from tests.algorithms.reading import (
    assert_adds_up,
    assert_reads_well_in_each_language,
    equal_sides,
    result_of,
)
from tests.algorithms.sources import start_example

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
each_quizzed = pytest.mark.parametrize(
    "algorithm", [own for own in catalogue.everything() if own.quiz], ids=lambda own: own.id
)
# Of a question's possible answers, this many at most are tried.
MOST_TRIED = 30


def questions_of(run):
    """Each with its run and its step, in the runs inside this one too."""
    for index in range(1, len(run) if run.algorithm.quiz else 0):
        questions = run.algorithm.quiz(run, index)
        if questions == STEP_IN:
            yield from questions_of(run[index].inside)
        else:
            yield from ((run, run[index], question) for question in questions)


def by_cost(costs, scale):
    """The answers that tie with the cheapest are right. Those near it may be judged either way."""
    least = min(costs.values())
    for answer, cost in costs.items():
        if cost - least <= 1e-14 * scale or cost - least > 0.2 * scale:
            yield answer, cost - least <= 1e-14 * scale


def numbers(run, step, question):
    working = question.judge(0.0).working
    for pair in equal_sides(working):
        assert_adds_up(pair)
    shown = result_of(working)
    return [(shown, True), (shown * 1.2 or 1.0, False), (-shown or -1.0, False)]


def places(run, step, question):
    mean = run.data.X[question.rows].mean(axis=0)
    assert question.right.tolist() in step.state.centres.tolist()
    far = mean + np.ptp(run.data.X, axis=0) + 1e-6 * abs(mean) + 1e-20
    return [(question.right, True), (far, False)]


def kinds(run, step, question):
    kind = Status.NOISE if run.result.labels_[question.row] < 0 else Status.BORDER
    kind = Status.CORE if question.row in run.result.core_sample_indices_ else kind
    return [(option, option == kind) for option in question.options]


def cuts(run, step, question):
    """Every other cut is scored from the rows on each side of it."""
    yield (step.cut.feature, step.cut.threshold), True
    rows, costs = question.rows, {}
    if np.isnan(run.data.X).any():
        return
    for feature in question.features[:3]:
        values = np.unique(run.data.X[rows, feature])
        tried = values[:: -(-len(values) // MOST_TRIED)]
        costs |= {(feature, own): cost_of(step, rows, feature, own) for own in tried}
    best = step.cut.feature, step.cut.threshold
    costs[best] = cost_of(step, rows, *best)
    yield from by_cost(costs, max(abs(costs[best]), abs(step.node.impurity * step.node.weight)))


def cost_of(step, rows, feature, threshold):
    data, splitter = step.state.data, step.state.splitter
    # XGBoost, which alone has a way for gaps, sends a row that is right at the threshold right.
    is_left = (np.less if step.cut.gaps is not None else np.less_equal)(
        data.X[rows, feature], threshold
    )
    sides = rows[is_left], rows[~is_left]
    # A row that a bag holds twice counts once.
    if min(len(set(data.source_rows[side])) for side in sides) < splitter.rules.min_samples_leaf:
        return np.inf
    described = [splitter.criterion.describe(side) for side in sides]
    if step.cut.gaps is not None and any(
        splitter.criterion.is_too_light(weight) for *_, weight in described
    ):
        return np.inf
    return sum(impurity * weight for _, impurity, weight in described)


def pairs(run, step, question):
    X, linkage = run.data.X, run.parameters["linkage"]
    state = step.link.state
    yield (state.members(step.link.first)[0], state.members(step.link.second)[-1]), True
    if linkage in ("ward", "centroid") or run.parameters["metric"] != "euclidean":
        return
    apart, groups = cdist(X, X), question.groups
    reduce = {"single": np.min, "complete": np.max, "average": np.mean}[linkage]
    costs = {
        (a, b): reduce(apart[np.ix_(groups == groups[a], groups == groups[b])])
        for a, b in itertools.permutations(np.unique(groups, return_index=True)[1], 2)
    }
    yield from by_cost(costs, min(costs.values()))


def residuals(run, step, question):
    sizes = np.abs(step.state.residuals).max(axis=0)
    tried = np.argsort(-sizes)[:MOST_TRIED]
    return by_cost({(row,): -sizes[row] for row in tried}, sizes.max())


def supports(run, step, question):
    own = run.result.support_.tolist()
    yield own[: question.count], True
    yield own[-question.count :], True
    if run.data.class_count == 2 and str(run[-1].text).startswith("Done"):
        clearance = run.result.decision_function(run.data.X) * (2 * run.data.y - 1)
        if clearance.max() > 1.5:
            yield [clearance.argmax(), *own[1 : question.count]], False


BY_QUESTION = {WhatNumber: numbers, WhichPlace: places, WhichOption: kinds, WhichCut: cuts}
BY_ALGORITHM = {"agglomerative": pairs, "svm": supports}


def verdicts_on(run):
    """Checks each of them, and that all that is said can be read."""
    verdicts, said = [], []
    for own_run, step, question in questions_of(run):
        answers = BY_QUESTION.get(type(question)) or BY_ALGORITHM.get(run.algorithm.id, residuals)
        said += [question.text, *(heading for heading, _ in question.columns)]
        assert all(np.isfinite(values).all() for _, values in question.columns)
        for answer, is_right in answers(own_run, step, question):
            verdict = question.judge(answer)
            assert verdict.is_right == is_right, (str(question.text), answer, str(verdict.text))
            said.append(verdict.text)
            verdicts.append(is_right)
    assert_reads_well_in_each_language(said)
    return verdicts


@each_quizzed
def test_the_examples_are_judged_as_the_algorithm_decides(algorithm):
    runs = (start_example(algorithm, example).finish() for example in algorithm.examples)
    assert {verdict for run in runs for verdict in verdicts_on(run)} == {True, False}


@each_quizzed
def test_awkward_data_is_judged_as_the_algorithm_decides(algorithm):
    verdicts = []
    for kind, seed in itertools.product(POINTS, range(3)):
        try:
            run = awkward_case(algorithm.id, kind, seed).run()
        except InputError:
            continue
        verdicts += verdicts_on(run)
    assert set(verdicts) == {True, False}
