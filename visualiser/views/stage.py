"""The stage: the view's own plot, a pair plot of it, or the rows as a table."""

from dataclasses import replace

import numpy as np

from algorithms.core.messages import Text, msg, number, sentences
from algorithms.core.step import ClusterState, ModelState, TransformState
from visualiser.figures.figure import Cell, Figure, Grid, Plot, Sheet
from visualiser.figures.marks import INK, MUTED, WRONG, Key, Mark, Marker, Points
from visualiser.scenes.comparison import Paired
from visualiser.views import view_of
from visualiser.views.quiz import with_attempt
from visualiser.views.shared.charts import spot
from visualiser.views.shared.clusters import cluster_cell, inks_of
from visualiser.views.shared.plane import chosen_axes
from visualiser.views.shared.rows import group_marker, rings
from visualiser.views.shared.view import Moment

MOST_PAIRED = 5
UNITS = {
    "standard": msg("The features are standardised."),
    "minmax": msg("The features are scaled to 0–1."),
}


def stage_of(moment: Moment) -> Figure:
    stage = moment.scene.look.stage
    if stage == "table" and not isinstance(moment.step, Paired):
        return _table(moment)
    figure = view_of(moment).stage(moment)
    if moment.attempt and isinstance(figure, Plot):
        return with_attempt(moment, moment.attempt, figure)
    if not (isinstance(figure, Plot) and (figure.is_plane or figure.is_rescaled)):
        return figure
    if stage == "pairs" and len(moment.data.features) > 2:
        return _pairs(moment)
    return _with_question(moment, figure)


def _with_question(moment: Moment, plot: Figure) -> Plot:
    assert isinstance(plot, Plot)
    if not plot.is_plane:
        return plot
    marks, asked = list(plot.marks), msg("asked about")
    if moment.selected is not None:
        marks.append(
            rings(moment, [moment.selected], Marker(INK, "diamond", "ring", 2.4, label=asked))
        )
    elif moment.probe is not None:
        x, y = moment.plane.project(moment.probe)
        if moment.plane.is_flat and isinstance(moment.state, ModelState):
            y = moment.state.predict(moment.probe[None])[0] if moment.state.can_predict else 0
        marks.append(spot(x, y, Marker(INK, "plus", size=1.3, label=asked)))
    return replace(plot, marks=marks)


def _pairs(moment: Moment) -> Figure:
    """Starts from the two features chosen for the axes, so that any can be brought in."""
    names = moment.data.features
    count = len(names)
    first = chosen_axes(moment.data, moment.scene.look)
    features = [*first, *(k for k in range(count) if k not in first)][:MOST_PAIRED]
    cells: list[Figure | None] = []
    legend: list[Mark] = []
    for line, up in enumerate(features[1:]):
        for column, across in enumerate(features[:-1]):
            if column > line:
                cells.append(None)
                continue
            pair = moment.scene.with_look(axes=(across, up), limits=None)
            own = replace(moment, scene=pair)
            plot = _with_question(own, view_of(own).stage(own))
            legend = [mark for mark in plot.marks if isinstance(mark, Points | Key)]
            marks = [_smaller(mark) for mark in legend if isinstance(mark, Points)]
            x = replace(plot.x, label=names[across] if line == len(features) - 2 else None)
            x = x if x.label else replace(x, ticks=())
            y = (
                replace(plot.y, label=names[up])
                if column == 0
                else replace(plot.y, label=None, ticks=())
            )
            cells.append(Plot(x, y, marks, has_legend=False))
    shown = msg("{shown} of {n} features. The run uses them all.", shown=len(features), n=count)
    legend = [Key([own for mark in legend for own in mark.swatches if isinstance(own, Marker)])]
    notes = [shown] * (count > MOST_PAIRED) + [
        UNITS[own] for own in UNITS if own == moment.data.units
    ]
    heights = [1.0] * (len(features) - 2) + [1.3]
    return Grid(
        cells, len(features) - 1, heights, legend, title=sentences(*notes) if notes else None
    )


def _smaller(points: Points) -> Points:
    among = len(points.xs) if points.among is None else points.among
    return replace(points, among=max(among * 6, 1_000), key=None)


def _table(moment: Moment) -> Figure:
    data, state = moment.data, moment.state
    order = data.remember("by source", None, lambda: np.argsort(data.source_rows))
    headers: list[Text] = [msg("row")]
    if isinstance(state, ClusterState):
        headers.append(msg("cluster"))
        inks = inks_of(moment)
    elif data.task:
        headers += [msg("predicted"), data.target]
    headers += [msg("part")] * bool(data.test_rows)
    words = len(headers)
    headers += state.new_columns if isinstance(state, TransformState) else ()

    def outcome(value: float, ink: str = INK) -> Cell:
        marker = group_marker(int(value)) if data.task == "classification" else None
        return Cell(data.outcome(value), ink, marker)

    def line(index: int) -> list[Text | Cell]:
        row = int(order[index])
        cells: list[Text | Cell] = [
            data.letter(row) if data.lettered else str(data.source_rows[row])
        ]
        if isinstance(state, ClusterState):
            cells.append(
                cluster_cell(int(state.labels[row]) if row < data.train_rows else -1, inks)
            )
        elif isinstance(state, ModelState) and state.can_predict:
            said = state.predicted(slice(row, row + 1))[0]
            is_wrong = data.task == "classification" and said != data.targets[row]
            cells += [outcome(said, WRONG if is_wrong else INK), outcome(data.targets[row])]
        elif data.task:
            cells += ["–", outcome(data.targets[row])]
        if data.test_rows:
            cells.append(Cell(msg("training") if row < data.train_rows else msg("test"), MUTED))
        if isinstance(state, TransformState):
            cells += [number(value, 4) for value in state.transform(data.points[[row]])[0]]
        return cells + [data.written(feature, row, 6) for feature in range(len(data.features))]

    def place(row: int) -> list[int]:
        return [int(np.searchsorted(data.source_rows, data.source_rows[row], sorter=order))]

    return Sheet(
        [*headers, *data.features],
        len(order),
        line,
        None if moment.selected is None else place(moment.selected)[0],
        lambda index: order[index : index + 1],
        place,
        words,
        title=UNITS.get(data.units),
        hint=msg("Click a line to ask why."),
    )
