import weakref

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from algorithms import trace
from algorithms.core import memory
from algorithms.core.memory import History, recent
from algorithms.core.step import LazySteps
from tests.algorithms.sources import quick, scattered


@quick
@given(st.integers(0, 40_000), st.lists(st.integers(0, 60), min_size=1, max_size=8))
def test_a_history_gives_back_any_moment_whatever_its_budget(budget, moments):
    def update(values, number):
        return values + number

    history = History(np.zeros(2), update, budget)
    for count in range(1, 61):
        history.record(count, np.full(2, count * (count - 1) / 2))
    for moment in moments:
        assert history.after(moment).tolist() == [sum(range(moment))] * 2


def test_a_history_lets_go_of_what_exceeds_its_budget():
    history, kept = History(np.zeros(1000), lambda values, number: values + 1, 80_000), []
    for count in range(1, 200):
        history.record(count, values := np.full(1000, float(count)))
        kept.append(weakref.ref(values))
    assert sum(reference() is not None for reference in kept) <= 11


def test_a_recent_property_is_kept_for_only_the_last_few_objects():
    class Holder:
        @recent
        def array(self):
            return np.zeros(3)

    holders = [Holder() for _ in range(20)]
    kept = [weakref.ref(holder.array) for holder in holders]
    assert kept[-1]() is holders[-1].array
    assert sum(reference() is not None for reference in kept) == 4


def test_labels_that_did_not_fit_the_budget_are_made_again_the_same(monkeypatch):
    X = scattered(0)[0]
    stored = [step.state.labels.tolist() for step in trace("kmeans", X)]
    monkeypatch.setattr(memory, "CHECKPOINT_BYTES", 0)
    assert [step.state.labels.tolist() for step in trace("kmeans", X)] == stored


@quick
@given(st.slices(9))
def test_lazy_steps_slice_like_a_list(part):
    assert list(LazySteps(9, str)[part]) == list("012345678")[part]
