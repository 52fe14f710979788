"""PCA: turn an axis to the greatest variance, project onto it, and go on at right angles.

The arithmetic is `Components`, which also prepares the data of any scene that asks for PCA.
"""

from dataclasses import replace
from typing import Any

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import msg
from algorithms.core.parameters import Integer, Values
from algorithms.core.preparation import Preparation
from algorithms.core.result import Result
from algorithms.core.transforms import Components, check_component_count, covariance_roots, mean_of
from algorithms.features.pca import inspector, lines
from algorithms.features.pca.state import Covariance, PCAState
from algorithms.features.pca.steps import (
    Centred,
    Laid,
    Measured,
    Projected,
    Started,
    Stopped,
    Turned,
)


def pca(data: Dataset, n_components: int | None) -> Steps:
    points, state = data.X, PCAState(data)
    yield Started(state)

    mean = mean_of(points)
    state = replace(state, mean=mean)
    yield Centred(state)

    for root in covariance_roots(points, mean):
        state = replace(state, covariance=Covariance(root))
        yield None
    yield Measured(state)

    # One decomposition finds where every axis will come to rest.
    state = replace(state, solution=Components.of_covariance(mean, state.matrix.root))
    for component in range(n_components or min(points.shape)):
        if state.can_turn(component):
            yield Laid(state, component)
        state = replace(state, found=component + 1)
        yield Turned(state, component)
        state = replace(state, projected=component + 1)
        yield Projected(state, component)

    yield Stopped(state)


class PCAResult(Result[PCAState]):
    @property
    def components_(self) -> Floats:
        return self._state.kept.axes

    @property
    def explained_variance_(self) -> Floats:
        return self._state.kept.variances

    @property
    def explained_variance_ratio_(self) -> Floats:
        return self._state.kept.variance_shares

    @property
    def mean_(self) -> Floats:
        return self._state.kept.mean

    def transform(self, X: Any) -> Floats:
        return self._state.transform(self._points(X))


def check(data: Dataset, values: Values) -> None:
    check_component_count(values["n_components"] or 1, data.X)


# The stage shows the first two features, so each example leads with those that tell most.
WINE = (
    *("flavanoids", "color_intensity", "alcohol", "malic_acid", "ash"),
    *("alcalinity_of_ash", "magnesium", "total_phenols", "nonflavanoid_phenols"),
    *("proanthocyanins", "hue", "od280/od315_of_diluted_wines"),
)

ALGORITHM = Algorithm(
    id="pca",
    title=msg("PCA"),
    summary=msg("An axis turns until the points spread most along it."),
    parameters=(
        Integer(
            "n_components",
            msg("Components to keep"),
            msg("How many of the new axes stand in for the features. The others are dropped."),
            default=None,
            slider=lambda data: (1, min(*data.X.shape, 30)),
            words={"all": None},
            past_end="all",
            place="main",
        ),
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=pca,
    result=PCAResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("variance kept"),
    check=check,
    examples=(
        Example(
            msg("A slanted cloud"),
            "iris",
            preparation=Preparation(features=("petal_length", "sepal_length"), sample=40),
        ),
        Example(
            msg("Wine: 13 into 2"),
            "wine",
            preparation=Preparation(features=(*WINE, "proline"), scale="standard"),
            parameters={"n_components": 2},
        ),
        Example(
            msg("Wine, unscaled"),
            "wine",
            preparation=Preparation(features=("proline", *WINE)),
            parameters={"n_components": 2},
        ),
        Example(msg("Fails: groups merge"), "stretched", rows=150, parameters={"n_components": 1}),
    ),
)
