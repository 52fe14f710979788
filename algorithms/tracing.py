"""From a caller's arguments to a run that is ready to record."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from algorithms import catalogue
from algorithms.core.algorithm import Algorithm
from algorithms.core.dataset import Dataset
from algorithms.core.inputs import table_of
from algorithms.core.messages import InputError, msg
from algorithms.core.parameters import TASK, Values
from algorithms.core.preparation import Preparation, check_seed, prepare
from algorithms.core.run import Run
from algorithms.core.table import Table


def read_call(
    algorithm_id: str, X: Any, y: Any, options: Values
) -> tuple[Algorithm, Table, Preparation, int, Values]:
    """Sort the keywords of `trace` and `show` into the preparation, the seed and parameters."""
    algorithm = catalogue.find(algorithm_id)
    parameters, takes = dict(options), algorithm.takes(options)
    seed = parameters.pop("seed", 0)
    if X is None and y is None and algorithm.own_table:
        check_seed(seed)
        table = algorithm.own_table(seed)
    else:
        table = table_of(X, y, takes.gaps)
    how = {
        field.name: parameters.pop(field.name)
        for field in fields(Preparation)
        if field.name in parameters
    }
    # Unlike a file's text columns, a caller's are never passed over: all were handed in.
    target = how.get("target") or table.target
    everything = [name for name in table.names if name not in (target, table.target)]
    if takes.names and (naming := table.naming_column):
        everything = [name for name in everything if name != naming.name]
    how["features"] = _names(everything if how.get("features") is None else how["features"])
    for name in parameters:
        algorithm.parameter(name, also=("seed", *(field.name for field in fields(Preparation))))
    return algorithm, table, Preparation(**how), seed, algorithm.checked(parameters)


def _names(features: Any) -> tuple[str, ...]:
    if not isinstance(features, Iterable):
        raise InputError(
            msg("features can't be {value}. Give a list of column names.", value=features)
        )
    return (features,) if isinstance(features, str) else tuple(map(str, features))


def dataset_for(
    algorithm: Algorithm, table: Table, how: Preparation, seed: int, parameters: Values
) -> Dataset:
    task = TASK.check(parameters.get(TASK.name))
    return prepare(table, how, seed, algorithm.supervised, task, algorithm.takes(parameters))


def start(
    algorithm: Algorithm, table: Table, how: Preparation, seed: int, parameters: Values
) -> Run:
    data = dataset_for(algorithm, table, how, seed, parameters)
    return Run(algorithm, data, algorithm.settle(data, parameters, seed))
