"""A question on the stage: what it is about, the guess so far, and a table to work from."""

from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import Text, msg, number
from algorithms.core.quiz import WhichCut, WhichOption, WhichPlace, WhichRows
from algorithms.core.step import ClusterState
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Sheet
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    WRONG,
    Discs,
    Handle,
    Key,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.figures.recolouring import recoloured
from visualiser.playback.asking import Asking, Attempt
from visualiser.scenes.scene import Scene
from visualiser.views import view_of
from visualiser.views.shared.charts import spot
from visualiser.views.shared.clusters import cluster_cell, inks_of
from visualiser.views.shared.plane import chosen_axes
from visualiser.views.shared.rows import GROUPS, group_marker, rings
from visualiser.views.shared.view import Companion, Moment

YOURS = msg("your answer")


def scene_for(attempt: Attempt, scene: Scene) -> Scene:
    """With a stage on which the question can be answered."""
    scene = scene.with_look(stage="features", attempt=())
    axes = chosen_axes(attempt.target.run.data, scene.look)
    if isinstance(attempt.question, WhichCut) and attempt.feature not in axes:
        return scene.with_look(axes=(attempt.feature, axes[1]), limits=None)
    return scene


def guess_at(moment: Moment, row: int | None, place: tuple[float, float] | None) -> Any:
    """What the guess becomes with a click on a row, or at a place on the stage."""
    attempt = moment.attempt
    assert attempt is not None
    question, plane = attempt.question, moment.plane
    if isinstance(question, WhichPlace) and place:
        # In the directions that aren't shown, there is nothing to get wrong.
        return question.right + (place - plane.project(question.right)) @ plane.directions
    if isinstance(question, WhichCut) and place:
        return place[plane.axes.index(attempt.feature)]
    if isinstance(question, WhichRows) and row is not None and row < moment.data.train_rows:
        picked = attempt.guess or ()
        others = tuple(own for own in picked if row not in _with_groups(question, [own]))
        return others if others != picked else (*picked, row)[-question.count :]
    return attempt.guess


def _with_groups(question: WhichRows, rows: list[int]) -> Ints:
    if question.groups is None:
        return np.array(rows, dtype=np.intp)
    return np.flatnonzero(np.isin(question.groups, question.groups[rows]))


def with_attempt(moment: Moment, attempt: Attempt, plot: Plot) -> Plot:
    question, marks = attempt.question, [own for own in plot.marks if not isinstance(own, Handle)]
    if isinstance(moment.step, Asking):
        # The test rows have no part in any answer, so their errors would only distract.
        marks = [own for own in marks if not any(swatch.ink == WRONG for swatch in own.swatches)]
        marks = marks if question.rows is None else _in_spotlight(moment, marks, question.rows)
    if isinstance(question, WhichOption) and question.reach and moment.plane.is_whole:
        (radius, shape), (xs, ys) = question.reach, moment.plane.at([question.row or 0]).T
        first = next(place for place, own in enumerate(marks) if isinstance(own, Points))
        marks.insert(first, Discs(xs, ys, radius, Wash(MUTED, 0.25, msg("within ε of it")), shape))
        plot = replace(plot, x=_reaching(plot.x, xs[0], radius), y=_reaching(plot.y, ys[0], radius))
    if question.row is not None:
        # Once the step plays, the accent is the step's.
        ink = ACCENT if isinstance(moment.step, Asking) else INK
        ring = Marker(ink, "diamond", "thick ring", 2.0, label=msg("asked about"))
        marks.append(rings(moment, [question.row], ring))
    if isinstance(question, WhichPlace) and attempt.is_open:
        ring = Marker(ACCENT, style="thick ring", size=3.2, label=msg("asked about"))
        x, y = moment.plane.project(question.start)
        marks.append(spot(x, y, ring))
    marks += _guess(moment, attempt) if attempt.guess is not None else []
    plot = replace(plot, marks=marks, hint=None, offers=(), legend_room=plot.legend_room + 1)
    return recoloured(plot, _fair_inks(moment))


def _reaching(axis: Axis, middle: float, radius: float) -> Axis:
    return replace(axis, low=min(axis.low, middle - radius), high=max(axis.high, middle + radius))


def _fair_inks(moment: Moment) -> dict[int, int]:
    """A view may colour clusters by how they end, which would give the merges away."""
    if view_of(moment).inks is None:
        return {}
    _, first_rows, sizes = np.unique(moment.state.labels, return_index=True, return_counts=True)
    # Its first row's number lasts from step to step, and says nothing of what is to come.
    fair = (first_rows % GROUPS)[sizes > 1].tolist()
    return dict(zip(inks_of(moment)[sizes > 1].tolist(), fair, strict=True))


def _in_spotlight(moment: Moment, marks: list[Mark], rows: Ints) -> list[Mark]:
    is_aside = np.ones(len(moment.data.points), dtype=np.intp)
    is_aside[rows] = 0

    def lit(mark: Mark) -> Mark:
        if not (isinstance(mark, Points) and mark.rows is True and mark.which is not None):
            return mark
        faded = [replace(own, style="faded", label=None) for own in mark.markers]
        which = mark.which + is_aside * len(faded)
        return replace(mark, markers=[*mark.markers, *faded], which=which)

    aside = [Marker(MUTED, style="faded", label=msg("not in this question"))]
    return [*map(lit, marks), Key(aside if is_aside.any() else [])]


def _guess(moment: Moment, attempt: Attempt) -> list[Mark]:
    question, plane = attempt.question, moment.plane
    if isinstance(question, WhichPlace):
        x, y = plane.project(attempt.guess)
        return [spot(x, y, Marker(INK, "plus", size=1.7, label=YOURS), "guess")]
    if isinstance(question, WhichRows):
        ring = Marker(INK, "diamond", "thick ring", 2.4, label=YOURS)
        return [rings(moment, _with_groups(question, list(attempt.guess)), ring)]
    if isinstance(question, WhichCut) and question.rows is not None:
        along = 1 - plane.axes.index(attempt.feature)
        axis, others = (plane.x, plane.y)[along], plane.at(question.rows)[:, along]
        ends, room = np.full((2, 2), attempt.guess), 0.06 * (axis.high - axis.low)
        ends[:, along] = others.min() - room, others.max() + room
        return [Segments(ends.reshape(1, 4), Stroke(INK, 3, dashed=True, label=YOURS))]
    return []


def _rows(moment: Moment) -> Figure:
    data, question = moment.data, moment.attempt.question if moment.attempt else None
    rows = np.arange(data.train_rows) if not question or question.rows is None else question.rows
    rows = rows[data.source_rows[rows].argsort(kind="stable")]
    columns = question.columns if question else ()
    is_clustered = isinstance(moment.state, ClusterState)
    # Clusters that are still merging have no numbers on the stage.
    is_numbered = is_clustered and view_of(moment).inks is None
    inks = inks_of(moment) if is_numbered else rows[:0]

    def line(index: int) -> list[Text | Cell]:
        row = int(rows[index])
        if is_clustered:
            kind = cluster_cell(int(moment.state.labels[row]), inks) if is_numbered else Cell("")
        elif data.task == "classification":
            kind = Cell(data.outcome(data.y[row]), marker=group_marker(int(data.y[row])))
        else:
            kind = Cell(number(data.y[row], 5) if data.task else "")
        return [
            data.letter(row) if data.lettered else str(data.source_rows[row]),
            kind,
            *(number(values[row], 5) for _, values in columns),
            *(data.written(feature, row, 5) for feature in range(len(data.features))),
        ]

    return Sheet(
        [msg("row"), data.target or "", *(name for name, _ in columns), *data.features],
        len(rows),
        line,
        rows=lambda index: rows[index : index + 1],
        holding=lambda row: np.flatnonzero(rows == row).tolist(),
        word_columns=2,
        is_compact=len(rows) <= 20,
    )


ROWS = Companion(msg("The rows"), _rows, "upper")
