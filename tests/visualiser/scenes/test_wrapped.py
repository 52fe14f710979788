"""A topic's wrapped model, through scenes, files and the command line."""

import json
import math

import pytest

from algorithms.core.messages import InputError
from algorithms.core.preparation import Preparation
from tests.visualiser.window.user import python
from visualiser.scenes import chalk
from visualiser.scenes.scene import Named, Page, Scene


def scene_with(algorithm, *settings):
    scene = Scene(algorithm, Named("moons"))
    for name, value in settings:
        scene = scene.with_parameter(name, value)
    return scene


TREE = ("model_parameters.max_depth", 2), ("model_parameters.criterion", "entropy")


def test_a_new_model_keeps_only_the_values_that_fit_it():
    scene = scene_with("grid-search", *TREE, ("param_grid", {"min_samples_leaf": [1, 2]}))
    boosted = scene.with_parameter("model", "gradient-boosting").parameters
    assert boosted["model_parameters"] == {"max_depth": 2}
    assert boosted["param_grid"] == {"min_samples_leaf": (1, 2)}
    assert scene.with_parameter("model", "svm").parameters == {"model": "svm"}


@pytest.mark.parametrize(("old", "new"), [("svm", "xgboost"), ("xgboost", "svm")])
def test_gamma_stays_behind_because_it_means_something_else_in_the_new_model(old, new):
    gammas = ("model_parameters.gamma", 2), ("param_grid.gamma", [1, 3])
    scene = scene_with("grid-search", ("model", old), *gammas)
    assert scene.with_parameter("model", new).parameters == {"model": new}
    assert scene.with_parameter("model", old) == scene


def test_new_data_or_a_new_task_drops_what_the_model_itself_would_drop():
    scene = scene_with("cross-validation", *TREE)
    for changed in (
        scene.with_data(Named("sine"), Preparation()),
        scene.with_parameter("task", "regression"),
    ):
        assert changed.parameters["model_parameters"] == {"max_depth": 2}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("model_parameters.C", 1, "tree has no such parameter"),
        ("cv.x", 1, "has no parts"),
        ("param_grid", {}, "is empty"),
        ("param_grid.max_depth", [], "one or more values"),
        ("param_grid.max_depth", [1, 0], "max_depth can't be 0"),
        ("shuffle", 2, "true or false"),
    ],
)
def test_a_bad_entry_is_refused(name, value, said):
    with pytest.raises(InputError, match=said):
        scene_with("grid-search", (name, value))


def test_dicts_lists_switches_and_infinity_come_back_from_a_file():
    scene = scene_with(
        "grid-search",
        ("model", "svm"),
        ("model_parameters.C", "inf"),
        ("param_grid.C", [1, 0.5, "inf"]),
        ("param_grid.gamma", ["scale", 2]),
        ("shuffle", False),
    )
    (page,) = chalk.decode(chalk.encode([Page(scene)], "a"), "a")
    assert page.scene == scene
    assert page.scene.parameters["param_grid"]["C"] == (1, 0.5, math.inf)


def test_settings_apply_in_any_order_and_import_only_their_own_models():
    words = ["model_parameters.kernel=rbf", 'model_parameters={"C":10}', "model=svm"]
    sets = [part for word in words for part in ("--set", word)]
    done = python("-v", "-m", "main", "run", "metrics", "--json", *sets)
    assert json.loads(done.stdout)["parameters"]["model_parameters"] == {"C": 10, "kernel": "rbf"}
    assert "'algorithms.svm'" in done.stderr and "'algorithms.ensembles'" not in done.stderr
