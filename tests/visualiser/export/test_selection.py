"""Which steps an export shows."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import algorithms
from algorithms.core.messages import InputError
from algorithms.core.step import LazySteps
from tests.visualiser.window.user import example, two_groups
from visualiser.export.request import Request
from visualiser.export.selection import in_range, thinned
from visualiser.export.storyboard import many_steps
from visualiser.scenes.scene import END, START, Page


def answer_of(work):
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value


def walk(steps, depth, outer=()):
    for index, step in enumerate(steps):
        if depth:
            yield from walk(step.inside, depth - 1, (*outer, index))
        yield (*outer, index)


FOREST = algorithms.trace("forest", *two_groups(12), n_estimators=3)
EVERY_STEP = list(walk(FOREST, 2))
places = st.integers(0, len(EVERY_STEP) - 1)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(places, places, st.integers(0, 2), st.integers(2, 70))
def test_a_range_has_all_of_its_steps_or_says_how_many_it_had(one, other, depth, most):
    first, last = EVERY_STEP[min(one, other)], EVERY_STEP[max(one, other)]
    every = list(walk(FOREST, max(depth, len(first) - 1, len(last) - 1)))
    start = next(place for place, own in enumerate(every) if own[: len(first)] == first)
    wanted = every[start : every.index(last) + 1]
    chosen = answer_of(in_range(FOREST, first, last, depth, most))
    assert chosen.addresses == [own for own in wanted if own in chosen.addresses]
    assert len(chosen.addresses) == min(most, len(wanted))
    assert chosen.addresses[-1] == last and chosen.addresses[0][: len(first)] in (first, last)
    assert chosen.count == len(wanted) if chosen.is_exact else chosen.count <= len(wanted)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 300), st.sets(st.integers(0, 299), max_size=30), st.integers(2, 60))
def test_thinning_fills_the_frames_and_keeps_the_ends_and_the_keys(count, keys, most):
    keys = {key for key in keys if key < count}
    kept = thinned(count, keys, most)
    assert kept == sorted(set(kept)) and len(kept) == min(count, most)
    assert (kept[0], kept[-1]) == (0, count - 1)
    needed = keys | {0, count - 1}
    assert needed <= set(kept) if len(needed) <= most else set(kept) <= needed


def test_a_long_run_keeps_its_key_moments():
    X = np.random.default_rng(0).normal(size=(400, 2))
    run = algorithms.trace("dbscan", X, eps=0.25, min_samples=5)
    keys = {(index,) for index, step in enumerate(run) if step.is_key}
    assert 0 < len(keys) < 40 < len(run)
    assert keys < set(answer_of(in_range(run, START, END, 0, 42)).addresses)


def test_a_million_finer_steps_are_counted_without_being_made(monkeypatch):
    X = np.random.default_rng(0).uniform(size=(100_000, 2))
    run, made, make = algorithms.trace("kmeans", X, max_iter=10), [], LazySteps.__getitem__
    monkeypatch.setattr(LazySteps, "__getitem__", lambda *own: made.append(1) or make(*own))
    chosen = answer_of(in_range(run, START, END, 2, 60))
    assert chosen.count > 1_000_000 and len(chosen.addresses) == 60 and len(made) < 100


def test_a_backward_range_is_refused():
    with pytest.raises(InputError, match="Step 3 comes after step 1"):
        answer_of(in_range(FOREST, (3,), (1,), 0, 10))


def test_a_lecture_goes_by_its_stops_and_is_thinned_across_its_pages():
    pages = (
        Page(example("kmeans"), (1,), stops=((4,), (2, 5), END)),
        Page(example("agglomerative")),
        Page(example("tree"), END),
    )

    def shown(most):
        request = Request(pages, Path("a.gif"), is_lecture=True, most_frames=most)
        board = answer_of(many_steps(request))
        return [(pages.index(own.act.page), own.address) for own in board.shots], board

    whole, board = shown(1000)
    kmeans, merging, tree = dict.fromkeys(own.act.run for own in board.shots)
    assert whole[:4] == [(0, (1,)), (0, (2, 5)), (0, (4,)), (0, (len(kmeans) - 1,))]
    assert whole[-2:] == [(1, (len(merging) - 1,)), (2, (len(tree) - 1,))] and board.note is None
    few, board = shown(5)
    assert few == [whole[0], whole[3], (1, (0,)), *whole[-2:]]
    assert f"5 of {len(whole)}" in str(board.note)
