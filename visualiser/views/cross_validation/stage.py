"""The rows, with those that are held out marked, and what the model made of them."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.core.arrays import Flags, Ints
from algorithms.core.messages import Text, msg
from algorithms.validation.cross_validation.ending import EndingStep
from algorithms.validation.cross_validation.finer import RowJudged, TrialStep
from algorithms.validation.cross_validation.state import FoldState, Trial
from algorithms.validation.cross_validation.steps import SplitsCompared, Trained
from visualiser.figures.figure import Figure, Grid, Plot
from visualiser.figures.marks import (
    ACCENT,
    CROWD,
    FAINT,
    MUTED,
    WRONG,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
)
from visualiser.views.cross_validation.fitted import legend_room, predictions, refitted_stage
from visualiser.views.shared.rows import MOST_COUNTED, by_truth, is_crowd, now, rings
from visualiser.views.shared.view import Moment

# Up to this many rows, each carries the number of its fold.
MOST_NUMBERED = 200


def stage(moment: Moment) -> Figure:
    state: FoldState = moment.state
    step = moment.step
    if isinstance(step, EndingStep):
        return refitted_stage(moment)
    if isinstance(step, SplitsCompared):
        return _splits(moment)
    if isinstance(step, TrialStep):
        marks = [*predictions(moment, step.trial.run()), *_one_trial(moment, step)]
    elif state.folds is None:
        marks = _training_rows(moment)
    else:
        marks = [*_all_errors(moment), *_numbered(moment, state.folds)]
    return moment.plot(marks, legend_room=legend_room(moment))


def _pill(text: Text) -> Label:
    return Label(-np.inf, np.inf, text, ACCENT, (1, -1), "pill")


def _training_rows(moment: Moment, concerned: Flags | None = None) -> list[Mark]:
    """The test rows play no part in any fold, so not even their classes are shown."""
    data = moment.data
    if not data.test_rows:
        return by_truth(moment, concerned)
    flags = None if concerned is None else np.append(concerned, np.ones(data.test_rows, dtype=bool))
    key, _, points, *others = by_truth(moment, flags)
    assert isinstance(points, Points) and points.which is not None
    waiting = Marker(FAINT, style="hollow", size=0.6, label=msg("test row, waiting"))
    which = points.which.copy()
    which[data.train_rows :] = len(points.markers)
    return [key, replace(points, markers=[*points.markers, waiting], which=which), *others]


def _rows(moment: Moment, held_out: Ints, are_judging: bool) -> list[Mark]:
    """Whichever rows are not at work fade: those held out, or else those that were learnt from."""
    concerned = np.full(moment.data.train_rows, not are_judging)
    concerned[held_out] = are_judging
    faded = msg("learnt from") if are_judging else msg("held out")
    key, *marks = _training_rows(moment, concerned)
    if are_judging and moment.plane.is_flat and moment.data.task == "regression":
        key = Key([Marker(0, label=msg("held out"))])
    return [key, *marks, Key([Marker(MUTED, style="faded", label=faded)])]


def _errors(moment: Moment, rows: Ints, said: NDArray[Any]) -> list[Mark]:
    data, plane = moment.data, moment.plane
    if data.task == "classification":
        wrong = rows[said != data.y[rows]]
        marker = Marker(WRONG, "square", "ring", 1.7, label=msg("wrong when held out"))
        return [rings(moment, wrong, marker)] if len(rows) <= CROWD else []
    if not plane.is_flat or len(rows) > MOST_COUNTED:
        return []
    ends = np.column_stack([plane.xs[rows], plane.ys[rows], plane.xs[rows], said])
    return [Segments(ends, Stroke(WRONG, 1.6, label=msg("error when held out")))]


def _one_trial(moment: Moment, step: TrialStep) -> list[Mark]:
    rows, said = step.trial.held_out, step.trial.said
    if isinstance(step, Trained):
        marks = _rows(moment, rows, are_judging=False)
        if not is_crowd(moment.data):
            marks.append(now(moment, rows, msg("fold {k}", k=step.number), 1.5))
        return [*marks, _pill(msg("Without fold {k}", k=step.number))]
    marks = _rows(moment, rows, are_judging=True)
    if isinstance(step, RowJudged):
        errors = _errors(moment, rows[: step.place + 1], said[: step.place + 1])
        return [*errors, *marks, now(moment, [step.row], msg("this row"), 2.5)]
    score = msg("{name} {score}", name=step.state.scoring.name, score=step.trial.score)
    return [*_errors(moment, rows, said), *marks, _pill(score)]


def _all_errors(moment: Moment) -> list[Mark]:
    state: FoldState = moment.state
    if not state.trials:
        return []
    rows = np.concatenate([trial.held_out for trial in state.trials])
    said = np.concatenate([trial.said for trial in state.trials])
    mean = msg("mean {name} {score}", name=state.scoring.name, score=state.estimate)
    return [*_errors(moment, rows, said), _pill(mean)]


def _numbered(moment: Moment, folds: Ints) -> list[Mark]:
    data = moment.data
    if data.train_rows > MOST_NUMBERED and not moment.state.trials:
        others = Marker(MUTED, style="faded", label=msg("not in fold 0"))
        return [*_training_rows(moment, folds == 0), Key([others])]
    marks = _training_rows(moment)
    if data.train_rows > MOST_NUMBERED or data.lettered:
        return marks
    place, points = next((k, own) for k, own in enumerate(marks) if isinstance(own, Points))
    assert points.which is not None
    markers = [points.markers[own] for own in points.which]
    for row, fold in enumerate(folds.tolist()):
        # Rows on one spot already show their number.
        if not markers[row].text:
            markers[row] = replace(markers[row], text=str(fold), size=1.4)
    marks[place] = replace(points, markers=markers, which=np.arange(len(markers)))
    return [*marks, Key([Marker(MUTED, size=1.3, text="0", label=msg("its fold"))])]


def _splits(moment: Moment) -> Figure:
    state: FoldState = moment.state
    plane = moment.plane
    is_curve = plane.is_flat and moment.data.task == "regression"

    def small(number: int, split: Trial) -> Plot:
        marks = [
            *(predictions(moment, split.run()) if is_curve else ()),
            *_errors(moment, split.held_out, split.said),
            *_rows(moment, split.held_out, are_judging=True),
        ]
        title = msg("Split {k}: {score}", k=number, score=split.score)
        x, y = (replace(axis, label=None, ticks=()) for axis in (plane.x, plane.y))
        return Plot(x, y, list(map(smaller, marks)), has_legend=False, title=title)

    plots = [small(number, split) for number, split in enumerate(state.splits)]
    legend = [mark for plot in plots for mark in plot.marks]
    title = msg(
        "The {name} on each split. Across: {x}. Up: {y}.",
        name=state.scoring.name,
        x=plane.x.label,
        y=plane.y.label,
    )
    return Grid(plots, min(len(plots), 3), legend=legend, title=title)


def smaller(mark: Mark) -> Mark:
    if not isinstance(mark, Points):
        return mark
    return replace(mark, among=max(4 * (mark.among or len(mark.xs)), 400))
