"""What the window may assume of every algorithm in the catalogue, on each of its examples."""

import dataclasses
import itertools
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
import ziamath
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import Run, catalogue, trace
from algorithms.core.algorithm import Example
from algorithms.core.messages import InputError, msg
from algorithms.core.nested import Nested
from algorithms.core.parameters import Choice, Query, Switch
from algorithms.core.preparation import Preparation
from algorithms.core.scores import scores
from algorithms.core.step import ClusterState, TransformState
from algorithms.recommending.state import RecommenderState
from tests.algorithms.reading import as_python, spread, walk, worked_out
from tests.algorithms.sources import awkward_points, quick, scattered, start_example

# What the examples leave untried: data, rows and parameters.
VARIANTS = {
    "kmeans": [
        ("blobs", 20, {"init": "k-means++"}),
        ("blobs", 20, {"init": "random-partition", "n_clusters": 8}),
        ("blobs", 20, {"init": [[0, 0], [1, 1], [90, 90]], "max_iter": 1}),
    ],
    "kmodes": [("tips", 20, {"init": "huang", "n_clusters": 9})],
    "naive-bayes": [
        ("breast-cancer", 30, {}),
        ("wine", 20, {"variant": "multinomial", "alpha": 0.001}),
    ],
    "dbscan": [("wine", 30, {"metric": "cosine", "eps": 0.0002, "min_samples": 3})],
    "agglomerative": [
        ("blobs", 9, {"linkage": "centroid", "distance_threshold": 2}),
        ("blobs", 9, {"linkage": "average", "metric": "manhattan"}),
        ("wine", 9, {"metric": "correlation"}),
    ],
    "tree": [
        ("imbalanced", 80, {"criterion": "entropy", "ccp_alpha": 0.12, "max_depth": None}),
        ("sine", 30, {"min_impurity_decrease": 0.02, "min_samples_leaf": 3}),
    ],
    "pruning": [
        ("blobs", 30, {"criterion": "entropy", "ccp_alpha": 0.5, "cv": 40}),
        ("sine", 10, {"min_samples_split": 11}),
    ],
    "forest": [("blobs", 30, {"min_samples_leaf": 3, "max_depth": 2, "n_estimators": 3})],
    "adaboost": [("blobs", 30, {"max_depth": 3}), ("iris", 12, {"n_estimators": 3})],
    "xgboost": [("moons-gaps", 14, {"n_estimators": 3, "min_child_weight": 0, "gamma": 0.9})],
    "gradient-boosting": [("blobs", 30, {"subsample": 0.5, "n_estimators": 3})],
    "recommender": [
        ("blobs", 20, {"rounds": 20}),
        ("moons", 30, {"popularity_weight": 0.3}),
        ("iris", 25, {"top_n": 5, "popularity_weight": 0.1}),
        ("faithful", 40, {"top_n": 2, "popularity_weight": 0.01}),
        ("wine", 9, {"top_n": 20, "popularity_weight": 1}),
    ],
    "svm": [
        ("sine", 20, {"kernel": "rbf"}),
        ("sine", 12, {"kernel": "linear"}),
        ("xor", 16, {"C": "inf"}),
        ("blobs", 20, {"kernel": "poly", "max_iter": 3}),
        ("moons", 20, {"kernel": "sigmoid"}),
    ],
}
ALGORITHMS = catalogue.everything()
SCENES = {
    f"{algorithm.id}: {example.title}": (algorithm, example)
    for algorithm in ALGORITHMS
    for example in (
        *algorithm.examples,
        *(
            Example(msg(f"variant {number}"), data, rows, None, Preparation(sample=rows), values)
            for number, (data, rows, values) in enumerate(VARIANTS.get(algorithm.id, []))
        ),
    )
}
each_scene = pytest.mark.parametrize("scene", SCENES)
each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda each: each.id)


def fresh(scene):
    return start_example(*SCENES[scene])


@cache
def finished(scene):
    return fresh(scene).finish()


@cache
def visited(scene):
    """Every step at every depth of an opening example, and a spread of them in the others."""
    algorithm, example = SCENES[scene]
    return list(walk(finished(scene), None if example is algorithm.examples[0] else 15))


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


def assert_reads_well(text):
    assert text
    assert not re.search(r"[{}–]|\bnan\b|\bNone\b|np\.|\b1 (row|point|other)s\b|  ", text), text


@each_scene
def test_every_title_and_caption_is_filled_in(scene):
    for _, step, _ in visited(scene):
        assert_reads_well(str(step.title))
        assert_reads_well(str(step.text))
        assert re.fullmatch(r"([A-Z0-9]|k-means).*\.", str(step.text))


@each_scene
def test_a_caption_fits_two_lines_of_a_projector(scene):
    longest = max((str(step.text) for _, step, _ in visited(scene)), key=len)
    assert len(longest) <= 175, longest


@each_algorithm
def test_every_formula_typesets(algorithm):
    # Formulas that differ only in their numbers typeset alike.
    shapes = {
        re.sub(r"-?[\d.]+|[()]", "", step.formula): step.formula
        for scene in SCENES
        if SCENES[scene][0] is algorithm
        for _, step, _ in visited(scene)
        if step.formula
    }
    assert shapes
    for formula in shapes.values():
        typeset = ziamath.Latex(formula)
        # An unknown command is not an error: it is set as it stands.
        assert "\\" not in "".join(typeset.mathml.itertext()), formula
        assert "<path" in typeset.svg()
        assert typeset.getsize()[1] < 3.2 * typeset.size, "taller than one fraction"
        assert not re.search(r"([(=]|,\\,)-", formula), "a sign is spaced as a subtraction"


def equal_sides(formula):
    for equation in formula.split(r"\qquad"):
        yield from itertools.pairwise(filter(None, map(as_python, equation.split("="))))


@pytest.mark.parametrize(
    "algorithm_id",
    [
        *("kmeans", "choose-k", "agglomerative", "pca"),
        *("tree", "pruning", "forest", "gradient-boosting", "svm"),
        *("adaboost", "xgboost"),
        *("cross-validation", "grid-search"),
        *("scaling", "resampling", "dimensionality", "recommender"),
    ],
)
def test_the_arithmetic_in_a_formula_comes_to_its_result(algorithm_id):
    scenes = [scene for scene in SCENES if SCENES[scene][0].id == algorithm_id]
    formulas = {step.formula for scene in scenes for _, step, _ in visited(scene)}
    sides = [pair for formula in formulas for pair in equal_sides(formula)]
    assert len(sides) > 50
    for pair in sides:
        (left, leeway), (right, more) = map(worked_out, pair)
        assert np.all(abs(left - right) <= leeway + more + 1e-12), pair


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


@each_scene
def test_the_inspector_explains_every_row_and_any_spot(scene):
    run = finished(scene)
    inspector, X = run.algorithm.inspector, run.data.X
    for index in (0, 2, -1):
        for row in range(len(X)):
            assert_reads_well(" ".join(map(str, inspector.why(run[index].state, row))))
        for point in X[::10] * 1.5:
            assert_reads_well(" ".join(map(str, inspector.ask(run[index].state, point))))
    for _, step, own_run in walk(run, 3):
        why, ask = own_run.algorithm.inspector.why, own_run.algorithm.inspector.ask
        for row in spread(own_run.data.train_rows, 2):
            for said in (why(step.state, row), ask(step.state, np.zeros(X.shape[1]))):
                assert_reads_well(" ".join(map(str, said)))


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
@pytest.mark.parametrize("name", ["<b>x</b>", "{0}", r"$\frac$"])
def test_an_odd_name_is_shown_just_so_and_never_enters_a_formula(algorithm, name):
    X, labels, _ = scattered(0, 16, 1, 2)
    extra = {"n_estimators": 2} if algorithm.id == "gradient-boosting" else {}

    def said(name):
        y = pd.Series([f"{name} {label}" for label in labels], name=f"{name} target")
        run = trace(algorithm.id, pd.DataFrame({name: X[:, 0]}), y, **extra)
        assert run.data.features == (name,)
        texts, formulas = list(algorithm.inspector.why(run[-1].state, 0)), []
        for _, step, _ in walk(run, 4):
            texts += [step.title, step.text]
            formulas.append(step.formula)
        return "\n".join(map(str, texts)), formulas

    text, formulas = said("PLAIN")
    assert ("PLAIN" in text) == (
        algorithm.supervised
        or algorithm.id in ("pca", "scaling", "encoding", "recommender", "kmodes")
    )
    assert said(name) == (text.replace("PLAIN", name), formulas)


@each_algorithm
def test_every_slider_offers_only_values_that_are_accepted(algorithm):
    data = finished(f"{algorithm.id}: {algorithm.examples[0].title}").data
    for parameter in algorithm.parameters:
        if isinstance(parameter, Query | Nested | Switch) or parameter.place == "stage":
            continue
        values = parameter.options if isinstance(parameter, Choice) else parameter.span(data)
        for value in (parameter.default, *values):
            assert parameter.check(value) == value


@each_algorithm
@settings(quick, max_examples=40)
@given(X=awkward_points(max_rows=7), draws=st.data())
def test_any_small_data_gives_a_whole_run_or_a_clear_refusal(algorithm, X, draws):
    y = draws.draw(st.lists(st.integers(0, 2), min_size=len(X), max_size=len(X)))
    values = {"n_estimators": 2, "max_iter": 40, "n_clusters": min(2, len(X)), "min_samples": 2}
    chosen = {each.name: values[each.name] for each in algorithm.parameters if each.name in values}
    for parameter in algorithm.parameters:
        if isinstance(parameter, Choice) and draws.draw(st.booleans()):
            chosen[parameter.name] = draws.draw(st.sampled_from(list(parameter.options)))
    try:
        run = trace(algorithm.id, X, y, **chosen)
    except InputError as refusal:
        assert_reads_well(str(refusal))
        return
    assert ("train" in scores(run[-1].state)) != isinstance(
        run[-1].state, RecommenderState | TransformState
    )
    for _, step, own_run in walk(run, 5):
        assert_reads_well(f"{step.title} {step.text}")
        assert "–" not in step.formula
        assert_reads_well(" ".join(map(str, own_run.algorithm.inspector.why(step.state, 0))))
