"""On awkward data, every algorithm ends and can explain itself, or else says why it can't run."""

import re

import numpy as np
import pytest

from algorithms import catalogue
from algorithms.core.messages import InputError
from algorithms.core.scores import scores
from algorithms.core.step import ClusterState, ModelState
from tests.algorithms.awkward import POINTS, awkward_case
from tests.algorithms.reading import (
    assert_adds_up,
    assert_reads_well_in_each_language,
    equal_sides,
    spread,
    walk,
)

# An overflow or a 0/0 is a fault even where it doesn't reach the result.
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
# What may have no value, and when.
UNDEFINED_IF = {
    "silhouettes_": lambda run: np.isfinite(run.result.silhouettes_[1:]).all(),  # for K = 1 alone
    "cv_errors_": lambda run: len(run.result.ccp_alphas_) == 1,
    "final_score_": lambda run: not run.data.test_rows,
    "oob_score_": lambda run: run.data.train_rows < 8,
    "roc_auc_": lambda run: 0 in run.result.confusion_matrix_.sum(axis=1),
    "contrasts_": lambda run: (
        np.unique(run.data.X[:, 0], return_counts=True)[1].min() > 1 or run.data.train_rows == 1
    ),
}


def assert_is_finite(run):
    for name, value in run.result.attributes().items():
        if np.asarray(value).dtype.kind == "f" and not np.isfinite(value).all():
            assert name in UNDEFINED_IF and UNDEFINED_IF[name](run), name
    last = run[-1].state
    assert ("train" in scores(last)) == isinstance(last, ClusterState | ModelState)
    if isinstance(last, ModelState):
        assert np.isfinite(last.predict(last.data.points)).all()
    if hasattr(run.result, "predict_proba") and not run.data.categories:
        np.testing.assert_allclose(run.result.predict_proba(run.data.points).sum(axis=1), 1, 1e-6)
    if hasattr(run.result, "transform") and not run.data.categories:
        assert np.isfinite(run.result.transform(run.data.X)).all()


def assert_explains_itself(run, most):
    said = [run.algorithm.objective(run), run.algorithm.caution(run.data, run.parameters)]
    for _, step, own_run in walk(run, most):
        assert step.line in own_run.pseudocode
        assert not re.search("–|nan", step.formula), step.formula
        for pair in equal_sides(step.formula):
            assert_adds_up(pair)
        inspector, points = own_run.algorithm.inspector, own_run.data.X
        said += [step.title, step.text, *inspector.ask(step.state, points[0] * 1.5)]
        for row in spread(len(points), 2):
            said += inspector.why(step.state, row)
    assert set(run.algorithm.inspector.changes(run, 0)) <= set(range(len(run)))
    assert_reads_well_in_each_language(list(filter(None, said)))


def has_run(case, most=4):
    try:
        run = case.run()
    except InputError as refusal:
        assert_reads_well_in_each_language([refusal.message])
        return False
    assert_is_finite(run)
    assert_explains_itself(run, most)
    return True


@pytest.mark.parametrize("algorithm_id", catalogue.MODULES)
def test_awkward_data_gives_a_finite_run_that_explains_itself_or_a_clear_refusal(algorithm_id):
    ran = [has_run(awkward_case(algorithm_id, kind, seed)) for kind in POINTS for seed in range(2)]
    assert sum(ran) >= len(ran) / 5
