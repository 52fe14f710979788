"""What is measured: the algorithms, their data, their parameters and their slider moves."""

from dataclasses import dataclass, field, replace
from typing import Any

SIZES = (300, 2_000, 10_000, 100_000)
# The data sets that come with a target.
LABELLED = ("moons", "imbalanced", "breast-cancer", "diabetes", "10-classes")


@dataclass(frozen=True)
class Slider:
    name: str
    values: tuple[Any, ...]
    # Set before each move, untimed, where only one value matches the peer's.
    detour: Any = None


@dataclass(frozen=True)
class Case:
    algorithm: str
    data: str
    # These have the same names and meanings here and in scikit-learn.
    parameters: dict[str, Any]
    # Moves that record the whole run again. The peer makes the same ones.
    slider: Slider
    rows: int = 0
    # The largest sizes at which the steps, and the slider, have a target.
    steps_up_to: int = 100_000
    slider_up_to: int = 10_000
    # Moves that can reuse the run before them, and their name.
    reusing: tuple[str, Slider] | None = None
    # What is unusual about an untuned case.
    twist: str = ""
    pixel_ratio: int = 1
    # False where neither scikit-learn nor xgboost has an equivalent.
    has_peer: bool = True
    preparation: dict[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.algorithm}, {self.twist}" if self.twist else self.algorithm

    @property
    def is_supervised(self) -> bool:
        return self.algorithm == "tree" or self.data in LABELLED

    def at(self, rows: int, **parameters: Any) -> Case:
        return replace(self, rows=rows, parameters=self.parameters | parameters)


def _near(name: str, value: float) -> Slider:
    return Slider(name, tuple(value * (1 + k / 100) for k in (1, -1, 2, -2, 3, -3, 4)))


KMEANS = Case(
    "kmeans",
    "blobs",
    {"n_clusters": 4, "init": "k-means++", "n_init": 1, "random_state": 0},
    # How long k-means takes is the luck of its start, so both sides get seven starts.
    Slider("random_state", (1, 2, 3, 4, 5, 6, 7)),
    slider_up_to=100_000,
)
# From random centres it takes 38 steps, of which the first 30 are exported.
EXPORTED = KMEANS.at(300, init="random")
DBSCAN = Case("dbscan", "thin-moons", {"eps": 0.1, "min_samples": 5}, _near("eps", 0.1))
AGGLOMERATIVE = Case(
    "agglomerative",
    "blobs",
    {"n_clusters": 4, "linkage": "ward"},
    Slider("linkage", ("ward",) * 7, detour="single"),
    steps_up_to=10_000,
    reusing=("a new cut", Slider("n_clusters", (5, 3, 6, 2, 7, 8, 9))),
)
TREE = Case(
    "tree",
    "moons",
    {"max_depth": 4},
    Slider("min_samples_split", (3, 4, 5, 6, 7, 8, 9)),
    slider_up_to=100_000,
)
BOOSTING = Case(
    "gradient-boosting",
    "moons",
    {"n_estimators": 100, "max_depth": 3, "learning_rate": 0.1},
    _near("learning_rate", 0.1),
    reusing=("one more round", Slider("n_estimators", tuple(range(101, 108)))),
)
SVM = Case("svm", "moons", {"kernel": "rbf", "C": 1.0}, _near("C", 1.0), steps_up_to=10_000)
TUNED = (KMEANS, DBSCAN, AGGLOMERATIVE, TREE, BOOSTING, SVM)


def _topic(algorithm: str, data: str, rows: int, slider: Slider, **parameters: Any) -> Case:
    has_peer = algorithm not in ("kmodes", "dimensionality", "recommender")
    return Case(algorithm, data, parameters, slider, rows, has_peer=has_peer)


def _in_turn(first: str, second: str) -> Slider:
    return Slider("method", (first, second) * 3)


_SEEDS = KMEANS.slider
_FOLDS = {"cv": 5, "shuffle": True, "random_state": 0}
_GRID = {"max_depth": [1, 2, 3, 4, 6], "min_samples_leaf": [1, 2, 4, 8, 16]}
_SHALLOW = {"max_depth": 4}
_ROUNDS = {"n_estimators": 20, "learning_rate": 0.5}
_RATES = _near("learning_rate", 0.5)
# The later topics, each at its large size: one at which both sides take a few seconds at most.
TOPICS = (
    _topic("choose-k", "blobs", 2_000, _SEEDS, max_clusters=6, n_init=5, random_state=0),
    _topic("kmodes", "categories", 100_000, _SEEDS, n_clusters=4),
    _topic("pca", "10-features", 100_000, Slider("n_components", (3, 2) * 3), n_components=2),
    _topic("pruning", "moons", 10_000, TREE.slider, max_depth=5, cv=5),
    _topic("forest", "moons", 10_000, _SEEDS, n_estimators=30, random_state=0),
    _topic("adaboost", "moons", 100_000, _RATES, max_depth=1, **_ROUNDS),
    _topic("xgboost", "moons", 100_000, _RATES, max_depth=2, **_ROUNDS),
    _topic("naive-bayes", "moons", 100_000, _near("var_smoothing", 1e-9)),
    _topic("scaling", "blobs", 100_000, _in_turn("minmax", "standard"), method="standard"),
    _topic("encoding", "categories", 100_000, _in_turn("drop-first", "onehot"), method="onehot"),
    _topic("resampling", "imbalanced", 100_000, _SEEDS, ratio=1.0, max_depth=2, random_state=0),
    _topic("dimensionality", "blobs", 2_000, _SEEDS),
    _topic("metrics", "moons", 100_000, _SEEDS, model_parameters=_SHALLOW, random_state=0),
    _topic("cross-validation", "moons", 100_000, _SEEDS, model_parameters=_SHALLOW, **_FOLDS),
    _topic("grid-search", "moons", 2_000, _SEEDS, param_grid=_GRID, **_FOLDS),
    _topic("recommender", "10-features", 10_000, _near("popularity_weight", 0.6)),
)


def _untuned(case: Case, twist: str, **changes: Any) -> Case:
    return replace(case, twist=twist, reusing=None, **changes)


UNTUNED = (
    _untuned(SVM.at(569), "breast cancer (30 features)", data="breast-cancer"),
    _untuned(BOOSTING.at(442), "diabetes (regression)", data="diabetes"),
    _untuned(AGGLOMERATIVE.at(178), "wine", data="wine"),
    _untuned(KMEANS.at(10_000), "30 features", data="30-features"),
    _untuned(TREE.at(10_000), "30 features", data="30-features"),
    _untuned(SVM.at(2_000), "10 classes", data="10-classes"),
    _untuned(BOOSTING.at(2_000, n_estimators=20), "10 classes", data="10-classes"),
    _untuned(AGGLOMERATIVE.at(2_000), "many ties", data="ties"),
    _untuned(DBSCAN.at(10_000, eps=10.0), "a huge ε", slider=_near("eps", 10.0)),
    _untuned(TREE.at(10_000, max_depth=None), "no depth limit"),
    _untuned(SVM.at(2_000, C=1000.0), "C = 1,000", slider=_near("C", 1000.0)),
    _untuned(BOOSTING.at(2_000), "30% held out", preparation={"test_size": 0.3}),
    _untuned(KMEANS.at(100_000), "pixel ratio 2", pixel_ratio=2),
    _untuned(SVM.at(2_000), "pixel ratio 2", pixel_ratio=2),
)

# The most rows that each takes, where that is more than SIZES reaches. ε and the rounds are cut
# down so that these end in seconds.
AT_THE_LIMIT = (
    KMEANS.at(1_000_000),
    replace(DBSCAN.at(1_000_000, eps=0.002), twist="ε = 0.002"),
    TREE.at(1_000_000),
    replace(BOOSTING.at(1_000_000, n_estimators=10), twist="10 rounds"),
    SVM.at(20_000),
)

# By how much ten times the rows must multiply the time and the memory of the algorithm itself:
# 10 for n, 12.5 for n log n, and 100 for n². With ε fixed, DBSCAN's neighbours grow as n².
GROWTH = {
    "kmeans": (10, 10),
    "dbscan": (100, 10),
    "agglomerative": (100, 100),
    "tree": (12.5, 10),
    "gradient-boosting": (12.5, 10),
    "svm": (100, 10),
}
