"""What the window may assume of every algorithm in the catalogue, on each of its examples."""

import dataclasses
import re

import numpy as np
import pytest

from algorithms import Run, trace
from algorithms.core.nested import Nested
from algorithms.core.parameters import Choice, Query, Switch
from algorithms.core.step import ClusterState, TransformState
from algorithms.recommending.state import RecommenderState
from tests.algorithms.reading import spread, walk
from tests.algorithms.scenes import SCENES, each_algorithm, each_scene, finished, fresh, visited
from tests.algorithms.sources import scattered


def picture(state):
    """What a stage would draw."""
    if isinstance(state, ClusterState):
        parts = [getattr(state, name, ()) for name in ("labels", "centres", "status")]
    elif isinstance(state, TransformState):
        parts = [getattr(state, "found", ())]
    elif isinstance(state, RecommenderState):
        parts = [state.profile, state.plays, state.ranks]
    elif state.can_predict:
        parts = [state.predict(state.data.points), getattr(state, "weights", ())]
    else:
        parts = []
    return [np.asarray(part).tolist() for part in parts]


def reading(step):
    said = str(step.title), str(step.text), step.formula
    return *said, repr(step.objective), step.decision, step.is_key, picture(step.state)


def at(steps, address):
    return at(steps[address[0]].inside, address[1:]) if address[1:] else steps[address[0]]


@each_scene
def test_the_same_seed_gives_the_same_steps_in_whatever_order_they_are_visited(scene):
    forwards = {address: reading(step) for address, step, _ in walk(finished(scene), 8)}
    addresses = list(forwards)
    jumps = [addresses[index] for index in np.random.default_rng(0).permutation(len(addresses))]
    for order in (addresses[::-1], jumps):
        again = fresh(scene).finish()
        for address in order:
            assert reading(at(again, address)) == forwards[address]


@each_scene
def test_a_step_looks_the_same_as_soon_as_it_is_recorded_as_when_the_run_is_over(scene):
    run, wanted, early = fresh(scene), spread(len(finished(scene)), 12), {}
    for _ in run.record():
        if len(run) - 1 in wanted:
            early[len(run) - 1] = reading(run[-1])
    assert early == {index: reading(run[index]) for index in wanted}


def writable_arrays(value, path, seen):
    """The public arrays that can be reached from a step or a state, and be written to."""
    if id(value) in seen or isinstance(value, Run):
        return []
    seen[id(value)] = value
    if isinstance(value, np.ndarray):
        return [path] if value.flags.writeable else []
    if isinstance(value, list | tuple):
        parts = enumerate(value)
    elif type(value).__module__.startswith("algorithms.") and hasattr(value, "__dict__"):
        cached = [name for name in dir(value) if is_cached(getattr(type(value), name, None))]
        names = [name for name in (*vars(value), *cached) if not name.startswith("_")]
        parts = ((name, getattr(value, name)) for name in names)
    else:
        return []
    return [
        found for name, part in parts for found in writable_arrays(part, f"{path}.{name}", seen)
    ]


def is_cached(attribute):
    return type(attribute).__name__ in ("recent", "cached_property")


@each_scene
def test_no_step_or_state_can_be_written_to(scene):
    seen = {}
    for _, step, _ in walk(finished(scene), 3):
        assert writable_arrays(step, type(step).__name__, seen) == []
        with pytest.raises(dataclasses.FrozenInstanceError):
            step.state.data = None


@each_scene
def test_writing_to_a_result_cannot_change_the_run(scene):
    run = fresh(scene).finish()
    for value in run.result.attributes().values():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            value[...] = 0
    assert reading(run[-1]) == reading(finished(scene)[-1])
    np.testing.assert_equal(run.result.attributes(), finished(scene).result.attributes())


@each_algorithm
def test_the_callers_data_is_neither_changed_nor_kept(algorithm):
    X, y, _ = scattered(0, 30, 2)
    X = np.asfortranarray(X)
    X_before, y_before = X.copy(), y.copy()
    run = trace(algorithm.id, X, y)
    last, prepared = reading(run[-1]), run.data.X.copy()
    np.testing.assert_array_equal(X, X_before)
    np.testing.assert_array_equal(y, y_before)
    X[:], y[:] = 0, 0
    np.testing.assert_array_equal(run.data.X, prepared if run.data.categories else X_before)
    assert reading(run[-1]) == last


@each_scene
def test_the_last_step_changes_nothing_and_says_why_the_run_stopped(scene):
    run = finished(scene)
    assert picture(run[-1].state) == picture(run[-2].state)
    assert re.match("Done|Stopped|Not converged", str(run[-1].text))


@each_scene
def test_every_step_names_a_line_of_its_runs_pseudocode(scene):
    for address, step, run in visited(scene):
        assert step.line in run.pseudocode, address


@each_algorithm
def test_every_line_of_the_pseudocode_is_reached(algorithm):
    scenes = [scene for scene in SCENES if SCENES[scene][0] is algorithm]
    reached = {step.line for scene in scenes for _, step, _ in visited(scene)}
    assert [str(line.text) for line in algorithm.pseudocode if line not in reached] == []


@each_scene
def test_finer_steps_end_in_the_state_of_their_step(scene):
    for address, step, _ in visited(scene):
        assert step.has_inside == bool(len(step.inside)), address
        if step.has_inside and not isinstance(step.inside, Run):
            assert picture(step.inside[-1].state) == picture(step.state), address


@each_scene
def test_finer_steps_change_only_what_their_step_changes_and_never_go_back(scene):
    run = finished(scene)
    for index in spread(len(run), 10):
        inside = run[index].inside
        if isinstance(inside, Run):
            assert inside.finished and not inside[0].has_inside
        elif inside and isinstance(run[index].state, ClusterState):
            before, after = run[index - 1].state.labels, run[index].state.labels
            done = np.zeros(len(after), dtype=bool)
            for labels in (finer.state.labels for finer in inside):
                assert np.all((labels == before) | (labels == after))
                assert np.all(labels[done] == after[done])
                done |= labels != before
        elif inside:
            assert picture(inside[0].state) == picture(run[index - 1].state)


def standing(state):
    """For each training row, the thing whose changes the inspector's buttons jump to."""
    if isinstance(state, TransformState):
        return np.full(state.data.train_rows, getattr(state, "moves", len(state.new_columns)))
    for name in ("status", "owners", "labels", "row_leaves", "ranks", "weights"):
        if hasattr(state, name):
            return getattr(state, name)[: state.data.train_rows]
    if hasattr(state, "learnt"):
        rows = slice(state.data.train_rows)
        return state.predicted(rows) if state.can_predict else np.full(rows.stop, -1)
    return state.scores[0, : state.data.train_rows] * state.can_predict


@each_scene
def test_the_inspector_knows_each_step_at_which_a_row_changes(scene):
    run = finished(scene)
    moved = np.diff([standing(step.state) for step in run], axis=0) != 0
    for row in range(run.data.train_rows):
        listed = list(run.algorithm.inspector.changes(run, row))
        assert listed == sorted(set(listed))
        if run.algorithm.supervised and run.algorithm.id != "tree":
            # A row may take part in a step that leaves its number as it was.
            assert set(np.flatnonzero(moved[:, row]) + 1) <= set(listed) < set(range(1, len(run)))
        else:
            assert listed == (np.flatnonzero(moved[:, row]) + 1).tolist()


@each_algorithm
def test_every_slider_offers_only_values_that_are_accepted(algorithm):
    data = finished(f"{algorithm.id}: {algorithm.examples[0].title}").data
    for parameter in algorithm.parameters:
        if isinstance(parameter, Query | Nested | Switch) or parameter.place == "stage":
            continue
        values = parameter.options if isinstance(parameter, Choice) else parameter.span(data)
        for value in (parameter.default, *values):
            assert parameter.check(value) == value
