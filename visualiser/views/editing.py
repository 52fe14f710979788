"""Changes that hands make to the data itself: moving a point, painting some, erasing some."""

from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import Message, Text, msg, number
from algorithms.core.preparation import Preparation
from algorithms.core.table import Column, Table, Task
from visualiser.figures.marks import Marker
from visualiser.scenes.scene import Look, Own, Scene
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment

Limits = tuple[float, float, float, float]
PAINTED_CLASSES = tuple(ascii_uppercase[:7])


class Paint(NamedTuple):
    name: Text
    marker: Marker
    # What a painted row gets in the target column.
    value: float


def blank_scene(algorithm_id: str, task: Task = "classification") -> Scene:
    nothing = np.empty(0)
    if task == "classification":
        target = Column("class", nothing, PAINTED_CLASSES)
        table = Table((Column("x1", nothing), Column("x2", nothing), target), "class", task)
    else:
        table = Table((Column("x", nothing), Column("y", nothing)), "y", task)
    source = Own(str(msg("Painted data")), table)
    return Scene(algorithm_id, source, Preparation(), look=Look(limits=(0.0, 10.0, 0.0, 7.0)))


def why_not_moved(moment: Moment) -> Message | None:
    data, plane, table = moment.data, moment.plane, moment.table
    if moment.scene.look.stage != "features" and (
        len(data.features) > 2 or moment.scene.look.stage == "table"
    ):
        return msg("Show two features on the stage to edit the data.")
    if data.categories:
        return msg("Categories can't be painted or moved.")
    if data.units == "pca":
        return msg("Principal components can't be edited. Turn PCA off first.")
    if moment.is_nested and plane.is_flat:
        return msg("Step out to edit the data.")
    if any(
        data.features[k] not in table.names or table.column(data.features[k]).is_text
        for k in plane.axes
    ):
        return msg("An encoded text column can't be edited. Put number columns on the axes.")
    return None


def why_not_painted(moment: Moment) -> Message | None:
    if not moment.plane.is_whole:
        return msg("A painted point has two features at most. Choose two, or paint new data.")
    return why_not_moved(moment)


def _target(moment: Moment) -> Column | None:
    name = moment.scene.preparation.target or moment.table.target
    return None if name is None or name in moment.data.features else moment.table.column(name)


def paints(moment: Moment) -> list[Paint]:
    """What the class picker offers. It is empty if the algorithm doesn't look at the target."""
    target, task = _target(moment), moment.data.task or moment.table.task
    if target is None or not moment.scene.algorithm.supervised:
        return []
    known = np.unique(target.values[~np.isnan(target.values)])
    if task == "regression":
        if moment.plane.is_flat or not len(known):
            return []
        amounts = np.linspace(known[0], known[-1], 5).tolist()
        return [Paint(number(amount), Marker(k / 4), amount) for k, amount in enumerate(amounts)]
    # A class's colour follows from its place among those present. So only the next one is offered:
    # one from further on would change colour as soon as a class before it was painted.
    values, following = known.tolist(), float(known.max(initial=-1)) + 1
    if not target.is_text or following < len(target.categories):
        values.append(following)
    names = [str(target.categories[int(v)]) if target.is_text else number(v, 15) for v in values]
    return [Paint(names[k], group_marker(k), value) for k, value in enumerate(values)]


def _cells(moment: Moment, places: Floats) -> dict[str, Floats]:
    """What places on the stage come to in the table's own columns and units."""
    data, cells = moment.data, {}
    for axis, values in zip(moment.plane.axes, moment.plane.read(places).T, strict=False):
        scaler = data.scaler
        cells[data.features[axis]] = (
            values * scaler.unit[axis] + scaler.shift[axis] if scaler else values
        )
    target = _target(moment)
    if moment.plane.is_flat and target and (data.task or moment.table.task) == "regression":
        cells[target.name] = places[:, 1]
    return cells


def _with_values(moment: Moment, values: list[Floats], limits: Limits, sample: int | None) -> Scene:
    scene, table = moment.scene, moment.table
    columns = tuple(
        column if own is column.values else replace(column, values=own)
        for column, own in zip(table.columns, values, strict=True)
    )
    title = scene.source.title
    title = title if isinstance(scene.source, Own) else msg("{data}, edited", data=title)
    source = Own(str(title), replace(table, columns=columns), scene.source.credit)
    how = replace(scene.preparation, sample=sample)
    return replace(scene, source=source, preparation=how).with_look(limits=limits)


def moved(moment: Moment, row: int, x: float, y: float, limits: Limits) -> Scene:
    cells, values = _cells(moment, np.array([[x, y]])), []
    for column in moment.table.columns:
        values.append(column.values.copy() if column.name in cells else column.values)
        if column.name in cells:
            values[-1][moment.data.source_rows[row]] = cells[column.name][0]
    return _with_values(moment, values, limits, moment.scene.preparation.sample)


def painted(moment: Moment, places: Floats, paint: float, erased: Ints, limits: Limits) -> Scene:
    """`erased` are rows of the source. Of sampled data, the sample is what is painted on."""
    whole, cells = moment.position.chain[0].run.data, _cells(moment, places)
    if target := _target(moment):
        if np.isnan(paint) and target.categories == PAINTED_CLASSES:
            paint = 0  # so that points painted for clusters aren't gaps to a classifier
        cells.setdefault(target.name, np.full(len(places), paint))
    is_sampled = moment.scene.preparation.sample is not None
    kept = np.setdiff1d(whole.source_rows if is_sampled else np.arange(len(moment.table)), erased)
    gaps = np.full(len(places), np.nan)
    values = [
        np.concatenate([column.values[kept], cells.get(column.name, gaps)])
        for column in moment.table.columns
    ]
    return _with_values(moment, values, limits, None)
