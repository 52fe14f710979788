from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import algorithms
from algorithms import catalogue
from tests.algorithms.sources import FEW_FOLDS
from visualiser.playback.position import Position

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
ALGORITHMS = list(catalogue.MODULES)


@cache
def run_of(algorithm):
    options = {"gradient-boosting": {"n_estimators": 2}, "kmeans": {"n_init": 2}}.get(algorithm, {})
    options = options | FEW_FOLDS.get(algorithm, {})
    points = np.random.default_rng(0).normal(size=(9, 2))
    return algorithms.trace(algorithm, points, np.arange(9) % 3, **options)


def addresses(steps, depth):
    """In reading order: each step, or in its place its finer steps."""
    for index, step in enumerate(steps):
        finer = list(addresses(step.inside, depth - 1)) if depth else []
        yield from [(index, *own) for own in finer] or [(index,)]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("depth", range(4))
def test_going_on_visits_each_step_at_a_depth_once_in_either_direction(algorithm, depth):
    run = run_of(algorithm)
    expected = list(addresses(run, depth))
    assert [own.address for own in Position(run, 0).onward(1, depth)] == expected[1:]
    last = Position.exactly(run, (-1,))
    assert last.is_last and [own.address for own in last.onward(-1, depth)] == expected[-2::-1]


@seeded
@given(st.sampled_from(ALGORITHMS), st.lists(st.integers(-12, 12), min_size=1, max_size=4))
def test_the_nearest_place_exists_and_is_the_exact_one_if_there_is_one(algorithm, address):
    steps = run = run_of(algorithm)
    nearest = Position.nearest(run, tuple(address))
    assert Position.exactly(run, nearest.address).address == nearest.address
    try:
        for index in address:
            step = steps[index]
            steps = step.inside
    except IndexError:
        with pytest.raises(ValueError, match="no step"):
            Position.exactly(run, tuple(address))
    else:
        assert Position.exactly(run, tuple(address)).address == nearest.address
        assert str(nearest.step.text) == str(step.text)


def test_the_innermost_whole_run_is_the_one_on_show():
    run = run_of("gradient-boosting")
    for address in addresses(run, 3):
        position = Position.exactly(run, address)
        assert position.step.line in position.run.pseudocode
