"""Seeded data of the kinds that break numerical code, and settings to run it with."""

from dataclasses import dataclass

import numpy as np

from algorithms import catalogue, trace
from algorithms.core.parameters import Choice, Integer, Real, Switch
from algorithms.core.transforms import ENCODINGS


def _sized(random, rows=None, columns=None):
    return random.normal(size=(rows or random.integers(4, 15), columns or random.integers(2, 4)))


def _duplicates(random):
    points = _sized(random)
    return points[random.integers(0, 3, len(points))]


def _constant_column(random):
    points = _sized(random)
    points[:, random.integers(2)] = random.choice([0, 0.1, 1e12 / 3])
    return points


def _mixed_units(random):
    points = _sized(random)
    return points * random.permutation([1e-12, 1e12, 1][: points.shape[1]])


def _every_magnitude(random):
    points = _sized(random)
    return points * 10.0 ** random.integers(-12, 13, points.shape)


def _outlier(random):
    points = _sized(random)
    points[random.integers(len(points))] = 1e12
    return points


def _gaps(random):
    points = _sized(random).round(1)
    return np.where(
        random.random(points.shape) < random.choice([0.2, 0.7], points.shape[1]), np.nan, points
    )


POINTS = {
    "duplicates": _duplicates,
    "identical rows": lambda random: np.full_like(_sized(random), random.choice([0, 0.1, 1e12])),
    "a constant column": _constant_column,
    "twin columns": lambda random: _sized(random, columns=1) * [1, 1, -2],
    "one row": lambda random: _sized(random, rows=1),
    "two rows": lambda random: _sized(random, rows=2),
    "tiny": lambda random: _sized(random) * 1e-12,
    "huge": lambda random: _sized(random) * 1e12,
    "mixed units": _mixed_units,
    "every magnitude": _every_magnitude,
    "an outlier": _outlier,
    "a large offset": lambda random: _sized(random) + random.choice([1e9, -1e12]),
    "ties": lambda random: _sized(random).round() * random.choice([1, 0.1, 1e-7, 1e9 / 3]),
    "a crowd of ties": lambda random: _sized(random, rows=45).round(),
    "ties but for rounding": lambda random: random.choice(
        [0.3, 0.1 + 0.2, 1], _sized(random).shape
    ),
    "gaps": _gaps,
    "categories": lambda random: _sized(random).round(),
    "one feature": lambda random: _sized(random, columns=1),
    "many features": lambda random: _sized(random, columns=40),
}
# Each is given the row count. The last four are amounts.
TARGETS = {
    "two classes": lambda random, rows: random.permutation(np.arange(rows) % 2),
    "three classes": lambda random, rows: random.integers(0, 3, rows),
    "one class": lambda random, rows: np.ones(rows),
    "a lone member": lambda random, rows: np.arange(rows) == random.integers(rows),
    "one amount": lambda random, rows: np.full(rows, 0.1),
    "tied amounts": lambda random, rows: random.integers(0, 3, rows) * 0.1 + 0.05,
    "scaled amounts": lambda random, rows: random.normal(size=rows) * random.choice([1e-12, 1e12]),
    "offset amounts": lambda random, rows: random.normal(size=rows) + 1e9,
}
# Sliders that only make a run longer stop here.
SHORT = {"n_estimators": 3, "n_init": 2, "max_dimensions": 5, "useless_columns": 2, "rounds": 3}
SHORT |= {"max_iter": 40, "cv": 3, "n_clusters": 4, "max_clusters": 4, "min_samples": 4}


@dataclass(frozen=True)
class Case:
    algorithm_id: str
    X: np.ndarray
    y: np.ndarray | None
    options: dict

    def run(self):
        return trace(self.algorithm_id, self.X, self.y, **self.options)


def awkward_case(algorithm_id, kind, seed):
    """Its target, parameters and preparation are drawn too."""
    algorithm = catalogue.find(algorithm_id)
    random = np.random.default_rng([seed, *f"{algorithm_id} {kind}".encode()])
    X, y, options = POINTS[kind](random), None, _settings(algorithm, random)
    if algorithm.supervised:
        is_amount = random.random() < 0.4 and "regression" in algorithm.parameter("task").options
        y = TARGETS[random.choice(list(TARGETS)[4:] if is_amount else list(TARGETS)[:4])]
        y = y(random, len(X)).astype(float)
        options["task"] = "regression" if is_amount else "classification"
    if options.get("variant") == "multinomial" or options.get("method") == "log":
        X = np.abs(X)
    if kind == "categories":
        X = X.astype(int).astype(str)
        if not any((algorithm.takes(options).categories, algorithm.takes(options).text)):
            options["encode"] = str(random.choice(ENCODINGS))
    for name, value in (("test_size", 0.3), ("scale", "standard"), ("pca", 1)):
        if random.random() < 0.12:
            options[name] = value
    return Case(algorithm_id, X, y, options)


def _settings(algorithm, random):
    chosen = {}
    for own in algorithm.parameters:
        if own.name in SHORT:
            chosen[own.name] = int(random.integers(own.at_least, SHORT[own.name] + 1))
        elif own.name == "task" or random.random() < (0.8 if getattr(own, "offered", 0) else 0.4):
            continue
        elif isinstance(own, Choice):
            chosen[own.name] = str(random.choice(list(own.options)))
        elif isinstance(own, Switch):
            chosen[own.name] = not own.default
        elif isinstance(own, Real) and not callable(own.slider) and random.random() < 0.5:
            low, high = own.slider
            values = [low, high, low + 1 if isinstance(own, Integer) else (low + high) / 2]
            values += own.words
            chosen[own.name] = values[random.integers(len(values))]
    if "model" in (own.name for own in algorithm.parameters):
        chosen |= _short_model(catalogue.find(chosen.get("model", "tree")), algorithm)
    return chosen


def _short_model(model, wrapper):
    short = {own.name: SHORT[own.name] for own in model.parameters if own.name in SHORT}
    if wrapper.id != "grid-search":
        return {"model_parameters": short}
    knob = {"svm": "C", "naive-bayes": "var_smoothing"}.get(model.id, "max_depth")
    return {"model_parameters": short, "param_grid": {knob: [1, 2]}}
