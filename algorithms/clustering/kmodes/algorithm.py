"""k-modes: assign each row to the mode that it mismatches least, update each mode, repeat."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.clustering.kmodes import inspector, lines
from algorithms.clustering.kmodes.starts import given_modes, pick_rows
from algorithms.clustering.kmodes.state import KModesState, codes_of, commonest, nearest
from algorithms.clustering.kmodes.steps import Assigned, Placed, Started, Stopped, Updated
from algorithms.core.algorithm import Algorithm, Example, Inspector, Steps, check_cluster_count
from algorithms.core.arrays import Floats, Ints
from algorithms.core.dataset import Dataset
from algorithms.core.memory import Budget
from algorithms.core.messages import msg
from algorithms.core.parameters import RANDOM_STATE, ChoiceOrRows, Integer, Values
from algorithms.core.result import Result
from algorithms.core.scores import completed
from algorithms.core.table import Takes


def kmodes(data: Dataset, n_clusters: int, init: Any, random_state: int) -> Steps:
    rows, budget = codes_of(data), Budget()
    state = KModesState(data, rows[:0])
    yield Started(state, n_clusters)

    if isinstance(init, str):
        picked = yield from pick_rows(data, n_clusters, init, np.random.default_rng(random_state))
        modes = rows[list(picked)]
    else:
        picked, modes, init = (), given_modes(data, n_clusters, init), "given"
    state = KModesState(data, modes, before=state)
    yield Placed(state, init, picked)

    # It ends: a round that leaves the cost as it was can only settle ties, always downwards.
    while True:
        labels, distances = yield from nearest(rows, modes)
        changes = int(np.count_nonzero(labels != state.labels))
        kept = budget.keep(labels, partial(assign, rows, modes))
        state = KModesState(data, modes, kept, int(distances.sum()), state, state.updates)
        yield Assigned(state, changes)
        if changes == 0:
            break

        modes, cost = yield from commonest(data, labels, modes)
        state = KModesState(data, modes, kept, cost, state, state.updates + 1)
        yield Updated(state)

    yield Stopped(state)


def assign(rows: Ints | Floats, modes: Ints) -> Ints:
    return completed(nearest(rows, modes))[0]


class KModesResult(Result[KModesState]):
    @property
    def labels_(self) -> Ints:
        return self._state.labels.astype(np.intp)

    @property
    def cluster_centroids_(self) -> NDArray[Any]:
        """The modes, in the data's own text and numbers."""
        categories = self._state.data.categories
        cells = [
            [names[code] for names, code in zip(categories, mode, strict=True)]
            for mode in self._state.modes
        ]
        is_mixed = len({type(cell) for cell in cells[0]}) > 1
        return np.array(cells, dtype=object if is_mixed else None)

    @property
    def cost_(self) -> float:
        return self._state.cost

    @property
    def n_iter_(self) -> int:
        return self._state.updates

    def predict(self, X: Any) -> Ints:
        return assign(self._points(X), self._state.modes).astype(np.intp)


def check(data: Dataset, values: Values) -> None:
    check_cluster_count(data, values["n_clusters"])
    if not isinstance(values["init"], str):
        given_modes(data, values["n_clusters"], values["init"])


ALGORITHM = Algorithm(
    id="kmodes",
    title=msg("k-modes"),
    summary=msg("k-means for categories: count mismatches, keep the commonest."),
    parameters=(
        Integer(
            "n_clusters",
            msg("Number of clusters"),
            msg("K, the number of modes. k-modes can't choose it for you."),
            default=3,
            at_most=200,
            slider=(1, 10),
            place="main",
        ),
        ChoiceOrRows(
            "init",
            msg("How to start"),
            msg("Random rows, rows like values drawn by frequency, or typical rows far apart."),
            default="random",
            options={"random": msg("random"), "huang": msg("Huang"), "cao": msg("Cao")},
            depends_on=("n_clusters",),
            place="main",
        ),
        RANDOM_STATE,
    ),
    pseudocode=lines.PSEUDOCODE,
    loop=kmodes,
    result=KModesResult,
    inspector=Inspector(inspector.why, inspector.ask, inspector.changes),
    objective=lambda run: msg("mismatches"),
    check=check,
    takes=lambda given: Takes(categories=True),
    examples=(
        Example(msg("Café orders"), "cafe"),
        Example(msg("A careful start"), "cafe", parameters={"init": "cao"}),
        Example(msg("Restaurant tips"), "tips", parameters={"n_clusters": 4}),
        Example(msg("Fails: bad start"), "cafe", parameters={"random_state": 22}),
    ),
)
