"""From a Scene to a run that is ready to record."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.core.dataset import Dataset
from algorithms.core.messages import InputError, Message, msg
from algorithms.core.parameters import TASK
from algorithms.core.preparation import check_seed, prepare
from algorithms.core.run import Run
from algorithms.core.step import Line, State, Step
from algorithms.core.table import Table
from algorithms.tracing import dataset_for
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.rival import names_of, rival_of
from visualiser.scenes.scene import Scene


class Loader:
    """Keeps the last data set, so that a slider move finds all that was worked out on it."""

    def __init__(self) -> None:
        self._table: tuple[object, Table] | None = None
        # For the first run, and for the second of a comparison.
        self._data: dict[int, tuple[object, Dataset]] = {}

    def table(self, scene: Scene) -> Table:
        key = (scene.source, scene.seed)
        if self._table is None or self._table[0] != key:
            check_seed(scene.seed)
            self._table = key, scene.source.load(scene.seed)
        return self._table[1]

    def run(self, scene: Scene) -> Run:
        first = self._run(scene, 0)
        if not scene.versus:
            self._data.pop(1, None)
            return first
        try:
            second = self._run(rival_of(scene), 1)
        except InputError as error:
            raise InputError(msg("The second run: {cause}", cause=error.message)) from None
        return Comparison(first, second, names_of(scene, first, second))

    def _run(self, scene: Scene, side: int) -> Run:
        algorithm, how, values = scene.algorithm, scene.preparation, scene.parameters
        key = (
            scene.source,
            how,
            scene.seed,
            algorithm.supervised,
            values.get(TASK.name),
            algorithm.takes(values),
        )
        if side not in self._data or self._data[side][0] != key:
            table = self.table(scene)
            self._data[side] = key, dataset_for(algorithm, table, how, scene.seed, values)
        data = self._data[side][1]
        return Run(algorithm, data, algorithm.settle(data, values, scene.seed))

    def run_or_wait(self, scene: Scene) -> Run:
        """While data is painted it may be too little to run on. Its one step then says why."""
        try:
            return self.run(scene)
        except InputError as error:
            step = Waiting(State(self._whatever_there_is(scene)), error.message)
        defaults = {parameter.name: parameter.default for parameter in scene.algorithm.parameters}
        # The algorithm's own pseudocode and objective may depend on data that isn't there yet.
        idle = replace(
            scene.algorithm,
            pseudocode=(Waiting.LINE,),
            objective=lambda run: msg("no steps yet"),
            caution=lambda data, values: None,
        )
        return Run(idle, step.state.data, defaults | dict(scene.parameters), iter([step]))

    def _whatever_there_is(self, scene: Scene) -> Dataset:
        table, how = self.table(scene), replace(scene.preparation, test_size=0, pca=None)
        try:
            labelled = scene.algorithm.supervised and bool(how.target or table.target)
            return prepare(table, how, scene.seed, labelled)
        except InputError:
            numbers = (own.name for own in table.columns if not own.is_text)
            others = tuple(name for name in numbers if name not in (how.target, table.target))
            names = how.features or others or ("x1", "x2")
            nothing = Dataset(np.empty((0, len(names))), names, np.empty(0, dtype=np.intp), 0)
            is_labelled = scene.algorithm.supervised and table.target is not None
            return (
                replace(nothing, target=str(table.target), task=table.task)
                if is_labelled
                else nothing
            )


@dataclass(frozen=True, eq=False)
class Waiting(Step[State]):
    reason: Message

    LINE = Line(0, msg("wait for more data"))

    @property
    def title(self) -> Message:
        return msg("Nothing to run yet")

    @property
    def text(self) -> Message:
        if not len(self.state.data.points):
            return msg("Click or spray to paint some points. The algorithm runs as you paint.")
        return self.reason
