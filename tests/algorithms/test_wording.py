"""Every algorithm's captions, formulas and inspector, on each of its examples."""

import re

import numpy as np
import pandas as pd
import pytest
import ziamath

from algorithms import trace
from tests.algorithms.reading import assert_adds_up, assert_reads_well, equal_sides, spread, walk
from tests.algorithms.scenes import SCENES, each_algorithm, each_scene, finished, visited
from tests.algorithms.sources import scattered

SAME_EVERYWHERE = {"MSE", "SSE", "SST", "OOB", "argmax"}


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
        # The typesetter has no Japanese, so a formula holds symbols and no words.
        assert set(re.findall(r"(?<![\\A-Za-z])[A-Za-z]{3,}", formula)) <= SAME_EVERYWHERE, formula
        assert "<path" in typeset.svg()
        assert typeset.getsize()[1] < 3.2 * typeset.size, "taller than one fraction"
        assert not re.search(r"([(=]|,\\,)-", formula), "a sign is spaced as a subtraction"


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
        assert_adds_up(pair)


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
