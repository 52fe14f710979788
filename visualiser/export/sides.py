"""A run with the scene and the table that it came from. A comparison has two."""

from dataclasses import dataclass

from algorithms.core.messages import Text
from algorithms.core.run import Run
from algorithms.core.table import Column, Table, Takes
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.rival import rival_of
from visualiser.scenes.scene import Scene


@dataclass(frozen=True, eq=False)
class Side:
    scene: Scene
    table: Table
    run: Run
    # What tells it from the other side, if there is one.
    name: Text | None = None

    @property
    def takes(self) -> Takes:
        return self.run.algorithm.takes(self.scene.parameters)

    @property
    def features(self) -> list[Column]:
        how = self.scene.preparation
        names = how.features or self.table.default_features(how.target, self.takes)
        return [self.table.column(name) for name in names]

    @property
    def targets(self) -> list[Column]:
        """One, or none if nothing is predicted."""
        return [self.table.column(self.run.data.target)] if self.run.data.task else []


def sides_of(scene: Scene, table: Table, run: Run) -> list[Side]:
    if not isinstance(run, Comparison):
        return [Side(scene, table, run)]
    pairs = zip((scene, rival_of(scene)), run.sides, run.names, strict=True)
    return [Side(own, table, side, name) for own, side, name in pairs]
