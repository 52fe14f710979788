"""Grid search: cross-validate every combination, refit the best, and test it once."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, msg
from algorithms.core.nested import Settings
from algorithms.core.parameters import Values
from algorithms.core.preparation import Preparation
from algorithms.validation import wrapping
from algorithms.validation.cross_validation.algorithm import (
    FOLD_PARAMETERS,
    caution,
    check_folds,
    folds_run,
)
from algorithms.validation.cross_validation.ending import JudgingResult, refit_and_test
from algorithms.validation.cross_validation.folding import again
from algorithms.validation.cross_validation.scoring import SCORINGS
from algorithms.validation.grid_search import inspector, lines
from algorithms.validation.grid_search.state import GridState, combinations
from algorithms.validation.grid_search.steps import Picked, Started, Stopped, Tried

MOST_CELLS, MOST_FITS = 400, 2_000


def grid_search(data: Dataset, param_grid: Settings, **values: Any) -> Steps:
    cells = combinations(param_grid)
    scores = np.zeros((len(cells), values["cv"]))
    model, scoring = wrapping.wrapped(values), SCORINGS[values["scoring"]]
    state = GridState(data, model, scoring, grid=param_grid, cells=cells, fold_scores=scores[:0])
    yield Started(state)

    for index, cell in enumerate(cells):
        cross_validate = partial(folds_run, data, with_cell(values, cell))
        scores[index] = (yield from cross_validate().record())[-1].state.scores
        state = replace(state, fold_scores=scores[: index + 1])
        yield Tried(state, again(data, "cell's run", cross_validate))

    yield Picked(state)
    state = yield from refit_and_test(state, with_cell(values, cells[state.best]))
    yield Stopped(state)


def with_cell(values: Values, cell: Values) -> Values:
    """A cell's values win over those of `model_parameters`."""
    return {**values, "model_parameters": Settings({**values["model_parameters"], **cell})}


class GridSearchResult(JudgingResult):
    _state: GridState

    @property
    def best_params_(self) -> dict[str, Any]:
        return dict(self._state.cells[self._state.best])

    @property
    def best_score_(self) -> float:
        return self._state.estimate

    @property
    def best_index_(self) -> int:
        return self._state.best

    @property
    def mean_test_scores_(self) -> Floats:
        """One for each of `params_`."""
        return self._state.means

    @property
    def params_(self) -> list[dict[str, Any]]:
        return [dict(cell) for cell in self._state.cells]

    @property
    def split_test_scores_(self) -> Floats:
        """A line for each of `params_`, and a column for each fold."""
        return self._state.fold_scores


def check(data: Dataset, values: Values) -> None:
    check_folds(data, values)
    cells = math.prod(map(len, values["param_grid"].values()))
    if cells > MOST_CELLS or cells * values["cv"] > MOST_FITS:
        raise InputError(
            msg(
                "The grid has {cells} combinations, which with {cv} folds is {fits} fits. The "
                "limit is {most_cells} combinations and {most_fits} fits: try fewer values or "
                "folds.",
                cells=cells,
                cv=values["cv"],
                fits=cells * values["cv"],
                most_cells=MOST_CELLS,
                most_fits=MOST_FITS,
            )
        )
    for cell in combinations(values["param_grid"]):
        wrapping.check_model(data, with_cell(values, cell))


def _searching(grid: Values, **others: Any) -> Values:
    return {"param_grid": grid, "shuffle": True, **others}


_TREES = {"max_depth": [1, 2, 4, 8], "min_samples_leaf": [1, 3, 8, 20]}
_HELD_OUT = Preparation(test_size=0.25)

ALGORITHM = Algorithm(
    id="grid-search",
    title=msg("Grid search"),
    summary=msg("Try every combination on the folds; test the winner once."),
    parameters=(
        wrapping.MODEL,
        wrapping.PARAM_GRID,
        wrapping.MODEL_PARAMETERS,
        *FOLD_PARAMETERS,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=grid_search,
    result=GridSearchResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("best {name}", name=SCORINGS[run.parameters["scoring"]].name),
    check=check,
    caution=caution,
    takes=wrapping.takes,
    max_rows=20_000,
    examples=(
        Example(msg("Tune a tree"), "circles", 160, 0.2, _HELD_OUT, _searching(_TREES)),
        Example(
            msg("C and gamma"),
            "moons",
            100,
            0.25,
            replace(_HELD_OUT, scale="standard"),
            _searching(
                {"C": [0.1, 1, 10], "gamma": [0.01, 0.1, 1, 10, 100]},
                model="svm",
                model_parameters={"kernel": "rbf"},
                cv=3,
            ),
        ),
        Example(
            msg("One slider"),
            "sine",
            80,
            0.3,
            _HELD_OUT,
            _searching({"max_depth": [1, 2, 3, 4, 5, 6, 8]}, scoring="mse"),
        ),
        Example(
            msg("Fails: a lucky winner"),
            "xor",
            40,
            3.0,
            Preparation(test_size=0.5),
            _searching({**_TREES, "min_samples_leaf": [1, 2, 4, 8]}),
        ),
    ),
)
