"""Each script is run, with the real libraries, and what it prints is read."""

import ast
import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from algorithms.core.messages import InputError
from algorithms.core.table import Column, Table
from tests.visualiser.export.exported import (
    EXAMPLES,
    HOSTILE,
    TEXTS,
    finished,
    named_with,
    scene_of,
)
from visualiser.data.bundled import BUNDLED
from visualiser.export.script import script
from visualiser.i18n import use_language
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Own

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# scikit-learn breaks a tie between splits by its seed.
TIED = ("tree-1", "tree-3", "grid-search-0")
FORESTS = [name for name in EXAMPLES if name.startswith("forest")]
# Its SVM gives nearly the same score to every row, so their order is down to the solver.
FLAT = "metrics-3"
EXACT = [name for name in EXAMPLES if name not in (*TIED, *FORESTS, FLAT) and "kmodes" not in name]


def text_of(scene, path=Path("nowhere/script.py")):
    return script(*finished(scene), path)


def loaded(text):
    names = {"__name__": "script"}
    exec(compile(text.encode(), "script.py", "exec"), names)
    return names


def printed(text):
    with redirect_stdout(io.StringIO()) as output:
        exec(compile(text.encode(), "script.py", "exec"), {"__name__": "__main__"})
    return output.getvalue()


def verdicts(text):
    return dict(re.findall(r"^(.*): (the same|DIFFERENT)$", printed(text), re.MULTILINE))


def agrees(text):
    return set(verdicts(text).values()) == {"the same"}


def figures(text):
    """By name: what the library got, and what the script says that we got."""
    names, found = loaded(text), {}
    names["compare"] = lambda name, theirs, ours, within=0: found.update({name: (theirs, ours)})
    names["main"]()
    return found


def run_alone(path, folder, **environment):
    done = subprocess.run(
        [sys.executable, str(path)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": "", **environment},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@pytest.mark.parametrize("name", EXACT)
def test_the_library_gets_our_figures_on_each_example(name):
    assert set(verdicts(text_of(EXAMPLES[name])).values()) == {"the same"}


@pytest.mark.parametrize("name", TIED)
def test_where_splits_tie_it_says_so_and_some_seed_of_the_library_gets_ours(name):
    text = text_of(EXAMPLES[name])
    assert "equally good" in printed(text)
    seeded = r"(DecisionTreeClassifier\([^)]*random_state=)0"
    assert any(agrees(re.sub(seeded, rf"\g<1>{seed}", text)) for seed in range(60))


@pytest.mark.parametrize("name", FORESTS)
def test_a_forest_comes_close_and_says_why_it_is_not_the_same(name):
    text = text_of(EXAMPLES[name])
    assert "draws its own random rows" in printed(text)
    theirs, ours = figures(text)["oob_score_"]
    assert theirs == pytest.approx(ours, abs=0.15)


def test_an_svm_with_flat_scores_makes_our_calls_and_nearly_our_ranking():
    found = figures(text_of(EXAMPLES[FLAT]))
    np.testing.assert_array_equal(*found["confusion matrix"])
    np.testing.assert_allclose(*found["ROC AUC"], atol=0.02)


PENGUINS = {"features": ("island", "bill_length_mm", "sex", "body_mass_g"), "test_size": 0.3}
TIPS = {"features": ("day", "total_bill", "sex"), "test_size": 0.2}
FEW = {"n_estimators": 4}


@pytest.mark.parametrize(
    "scene",
    [
        scene_of("kmeans", "wine", {"init": "random-partition", "max_iter": 2}, 3, scale="minmax"),
        scene_of("kmeans", "penguins", **PENGUINS, encode="onehot", scale="standard", pca=3),
        scene_of("dbscan", "iris", {"metric": "cosine", "eps": 0.001}),
        scene_of("agglomerative", "wine", {"linkage": "centroid", "n_clusters": 9}, scale="minmax"),
        scene_of("agglomerative", "wine", {"linkage": "centroid", "distance_threshold": 99}),
        scene_of("agglomerative", "wine", {"metric": "correlation", "distance_threshold": 0.01}),
        scene_of("pca", "faithful", scale="standard"),
        scene_of("svm", "tips", {"kernel": "rbf"}, **TIPS, encode="ordinal", scale="standard"),
        scene_of("svm", "street", {"C": "inf"}),
        scene_of("naive-bayes", "breast-cancer", seed=4, sample=90, test_size=0.3),
        scene_of("xgboost", "penguins", FEW, **PENGUINS, encode="onehot"),
        scene_of("xgboost", "penguins", FEW, **PENGUINS, encode="ordinal", scale="minmax"),
        scene_of("xgboost", "sine", {**FEW, "max_depth": None}),
        scene_of("encoding", "tips", {"method": "drop-first"}, **TIPS, sample=8),
        scene_of("recommender", "wine", {"liked": [5, 9]}, scale="minmax"),
        scene_of("metrics", "wine", {"model": "svm", "threshold": 0.3}, scale="standard", pca=2),
        scene_of("cross-validation", "iris", {"model": "naive-bayes", "scoring": "f1"}),
        scene_of("cross-validation", "sine", {"model": "pruning", "cv": 2}, sample=30),
        scene_of(
            "cross-validation",
            "penguins",
            {"model": "naive-bayes", "shuffle": True},
            **PENGUINS,
            encode="drop-first",
            scale="standard",
            pca=2,
        ),
        scene_of(
            "grid-search",
            "spam",
            {"model": "naive-bayes", "param_grid": {"variant": ["bernoulli", "multinomial"]}},
        ),
        scene_of(
            "grid-search",
            "moons",
            {"model": "adaboost", "param_grid": {"n_estimators": [1, 3], "max_depth": [2, 1]}},
        ),
    ],
    ids=lambda scene: f"{scene.algorithm_id}-{scene.source.id}",
)
def test_the_library_gets_our_figures_with_other_preparations_and_parameters(scene):
    assert set(verdicts(text_of(scene)).values()) == {"the same"}


def test_it_prints_the_run_s_own_figures():
    scene, table, run = finished(EXAMPLES["kmeans-2"])
    theirs, ours = figures(script(scene, table, run, Path("a.py")))["inertia_"]
    assert (theirs, ours) == pytest.approx((run.result.inertia_,) * 2, rel=1e-6)


def test_a_changed_script_is_reported_as_different():
    text = text_of(EXAMPLES["kmeans-0"]).replace("max_iter=300", "max_iter=1")
    assert verdicts(text)["inertia_"] == "DIFFERENT"


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "diabetes", "tips", "penguins"])
def test_it_loads_exactly_our_rows(name):
    text = text_of(scene_of("tree", name))
    assert ("load_" in text) == (name not in ("tips", "penguins"))
    for label, cells in loaded(text)["load"]().items():
        own = BUNDLED[name].load().column(label)
        ours = [own.categories[int(code)] for code in own.values] if own.is_text else own.values
        np.testing.assert_array_equal(cells.tolist(), ours)


def test_a_comparison_fits_both_sides_each_on_its_own_rows():
    scene = with_versus(scene_of("xgboost", "moons-gaps", FEW), {"algorithm": "naive-bayes"})
    first, second = printed(text_of(scene)).split("== other ==")
    assert "feature_importances_: the same" in first
    assert "theta_: the same" in second
    assert "DIFFERENT" not in first + second


def large(rows):
    random = np.random.default_rng(0)
    x = np.where(random.random(rows) < 0.01, np.nan, random.normal(size=rows))
    kinds = Column("kind", (x + random.normal(size=rows) > 0).astype(float), ("no", "yes"))
    return Own("large", Table((Column("x", x), kinds), target="kind"))


@pytest.mark.parametrize(("sample", "most_bytes"), [(None, 400_000), (50, 6_000)])
def test_a_large_table_is_packed_and_of_a_sample_only_the_sample_is_carried(sample, most_bytes):
    text = text_of(scene_of("naive-bayes", large(30_000), sample=sample, test_size=0.2))
    assert len(text) < most_bytes
    assert agrees(text)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (lambda: EXAMPLES["kmodes-0"], "have no k-modes"),
        (lambda: scene_of("naive-bayes", large(1_000_001)), "--sample 1000000"),
        (lambda: scene_of("kmeans", "iris", {"n_clusters": 1}, sample=1), "two training rows"),
        (
            lambda: scene_of(
                "cross-validation",
                "iris",
                {"model": "xgboost", "model_parameters": FEW, "cv": 3, "stratify": False},
            ),
            "every row of setosa",
        ),
    ],
)
def test_what_no_script_can_do_is_refused_with_the_reason(scene, words):
    with pytest.raises(InputError, match=words):
        text_of(scene())


def skeleton(text):
    """The kinds of statement and the names, which no user's text may change."""
    nodes = list(ast.walk(ast.parse(text.encode())))
    statements = [type(node) for node in nodes if isinstance(node, ast.stmt)]
    return statements, {node.id for node in nodes if isinstance(node, ast.Name)}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(TEXTS.filter(bool), min_size=3, max_size=3, unique=True))
@example(HOSTILE[:3])
@example(HOSTILE[3:6])
@example(HOSTILE[6:9])
def test_any_name_is_only_text(words):
    text = text_of(named_with(words))
    assert skeleton(text) == skeleton(text_of(named_with("abc")))
    table = loaded(text)["load"]()
    assert list(table) == list(words)
    assert table[words[1]].tolist() == list(words) * 4
    assert verdicts(text)["accuracy on the training rows"] == "the same"


def test_it_runs_from_another_folder_under_the_name_of_a_library(tmp_path):
    path = tmp_path / "scripts" / "xgboost.py"
    path.parent.mkdir()
    path.write_text(text_of(EXAMPLES["xgboost-0"], path), encoding="utf-8")
    assert b"MSE on the test rows: the same" in run_alone(path, tmp_path)


def test_a_japanese_script_runs_on_a_cp932_console_that_lacks_some_of_its_letters(tmp_path):
    scene = named_with(("成績 é", "m²", "種類"))
    assert use_language("ja")
    try:
        text = text_of(scene)
    finally:
        use_language("en")
    assert "# モデルを学習します。" in text
    (tmp_path / "a.py").write_text(text, encoding="utf-8")
    output = run_alone(tmp_path / "a.py", tmp_path.parent, PYTHONIOENCODING="cp932").decode("cp932")
    assert "成績 \\xe9" in output
    assert ": 一致" in output
