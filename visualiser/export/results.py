"""What a finished run has to say about each row of its data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Ints
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Text, msg
from algorithms.core.run import Run
from algorithms.core.step import ClusterState, ModelState, TransformState

YES_OR_NO = (msg("no"), msg("yes"))


@dataclass(frozen=True)
class Results:
    """One or more columns, which are worked out for a block of rows at a time."""

    names: Sequence[Text]
    # Given places in the run's data: a value, or a line of values, for each. NaN is none.
    values: Callable[[Ints], NDArray[Any]]
    # What the values stand for, if they are indices.
    words: Sequence[Text | bool] = ()


def results_of(run: Run) -> Iterator[Results]:
    data, state = run.data, run[-1].state
    if data.units != "none":
        names: list[Text] = [msg("prepared {name}", name=name) for name in data.features]
        yield Results(data.features if data.components else names, lambda at: data.points[at])
    if isinstance(state, ClusterState):
        yield _known(msg("cluster"), state.labels)
    elif isinstance(state, TransformState) and state.new_columns:
        yield Results(state.new_columns, lambda at: state.transform(data.points[at]))
    elif isinstance(state, ModelState) and state.can_predict:
        yield from _predictions(data, state)
    if more := _TOPICS.get(run.algorithm.id):
        yield from more(run, state)


def _known(name: Text, values: NDArray[Any], words: Sequence[Text | bool] = ()) -> Results:
    """For the data's first rows, which are the training rows. Any others have none."""

    def at(places: Ints) -> NDArray[Any]:
        return np.asarray(np.where(places < len(values), values.take(places, mode="clip"), np.nan))

    return Results([name], at, words)


def _outcomes(name: Text, data: Dataset, said: NDArray[Any]) -> Results:
    if data.task == "regression":
        return _known(name, said)
    if data.classes.dtype.kind == "i":
        numbers = data.classes[np.nan_to_num(said).astype(np.intp)]
        return _known(name, np.where(np.isnan(said), np.nan, numbers))
    return _known(name, said, data.classes.tolist())


def _predictions(data: Dataset, state: ModelState) -> Iterator[Results]:
    parts = [slice(data.train_rows), slice(data.train_rows, None)][: 1 + bool(data.test_rows)]
    said = np.concatenate([state.predicted(rows) for rows in parts])
    yield _outcomes(msg("prediction"), data, said)
    if data.task == "regression":
        yield _known(msg("residual"), data.targets - said)
    else:
        yield _known(msg("correct"), data.targets == said, YES_OR_NO)
        yield from _chances(data, state)


def _chances(data: Dataset, state: Any) -> Iterator[Results]:
    if data.task == "classification" and hasattr(state, "probabilities"):
        classes = data.classes[: data.class_count]
        names = [msg("probability of {name}", name=str(name)) for name in classes]
        yield Results(names, lambda at: state.probabilities(data.points[at]))


def _flags(name: Text, data: Dataset, rows: Ints) -> Results:
    return _known(name, np.isin(np.arange(data.train_rows), rows), YES_OR_NO)


def _choose_k(run: Run, state: Any) -> Iterator[Results]:
    if state.trial.silhouettes is not None:
        yield _known(msg("silhouette"), state.trial.silhouettes)
    for trial in state.trials[1:]:
        yield _known(msg("cluster with K = {k}", k=trial.k), trial.outcome.labels)


def _dbscan(run: Run, state: Any) -> Iterator[Results]:
    kinds = (state.labels >= 0).astype(np.intp) + state.density.is_core
    yield _known(msg("kind of point"), kinds, (msg("noise"), msg("border"), msg("core")))


def _forest(run: Run, state: Any) -> Iterator[Results]:
    said = np.full(run.data.train_rows, np.nan)
    said[state.judged] = state.forest.decided(state.out_of_bag(state.judged))
    yield _outcomes(msg("out-of-bag prediction"), run.data, said)


def _adaboost(run: Run, state: Any) -> Iterator[Results]:
    yield _known(msg("weight"), state.weights)


def _svm(run: Run, state: Any) -> Iterator[Results]:
    data = run.data
    if data.class_count == 2:
        yield Results([msg("decision value")], lambda at: state.values(data.points[at]))
    yield _flags(msg("support vector"), data, state.supports)


def _resampling(run: Run, state: Any) -> Iterator[Results]:
    yield _outcomes(msg("prediction before resampling"), run.data, state.fits[0].predicted)
    yield _known(msg("times used"), state.weights)


def _dimensionality(run: Run, state: Any) -> Iterator[Results]:
    if state.clusterings:
        yield _known(msg("cluster on the real columns"), state.clusterings[0].labels)
        yield _known(msg("cluster with the useless columns"), state.clusterings[-2].labels)


def _metrics(run: Run, state: Any) -> Iterator[Results]:
    from algorithms.validation.metrics.state import KINDS

    kinds = np.full(len(run.data.points), np.nan)
    kinds[state.rows.start :] = state.kinds
    yield _known(msg("score for {name}", name=state.positive), state.ranking.scores)
    yield _known(msg("kind of answer"), kinds, KINDS)


def _grid_search(run: Run, state: Any) -> Iterator[Results]:
    from algorithms.validation.cross_validation.folding import cut

    values = run.parameters
    yield from _chances(run.data, state.refitted[-1].state)
    seed = values["random_state"] if values["shuffle"] else None
    yield _known(msg("fold"), cut(run.data, values, seed))


def _cross_validation(run: Run, state: Any) -> Iterator[Results]:
    yield from _grid_search(run, state)
    said = np.empty(run.data.train_rows)
    for trial in state.trials:
        said[trial.held_out] = trial.said
    yield _outcomes(msg("prediction while held out"), run.data, said)


def _recommender(run: Run, state: Any) -> Iterator[Results]:
    yield _flags(msg("liked"), run.data, state.liked)
    yield _known(msg("similarity"), state.likeness)
    yield _known(msg("plays"), state.plays)
    yield _known(msg("score"), state.scores)
    yield _known(msg("rank"), np.where(state.ranks > 0, state.ranks, np.nan))


_TOPICS: dict[str, Callable[[Run, Any], Iterator[Results]]] = {
    "choose-k": _choose_k,
    "dbscan": _dbscan,
    "forest": _forest,
    "adaboost": _adaboost,
    "svm": _svm,
    "resampling": _resampling,
    "dimensionality": _dimensionality,
    "metrics": _metrics,
    "cross-validation": _cross_validation,
    "grid-search": _grid_search,
    "recommender": _recommender,
}
