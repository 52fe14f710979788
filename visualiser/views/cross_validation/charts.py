"""The fold strip, the scores, and the scaling that each fold fitted for itself."""

import numpy as np

from algorithms.core.arrays import Flags, Floats, Ints
from algorithms.core.messages import Text, msg, number
from algorithms.validation.cross_validation.finer import RowJudged, SplitScored, TrialStep
from algorithms.validation.cross_validation.state import FoldState, JudgingState
from algorithms.validation.cross_validation.steps import Averaged, SplitsCompared, Trained
from visualiser.figures.figure import Axis, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Spots,
    Stroke,
    Wash,
)
from visualiser.views.shared.rows import RAMP, shades
from visualiser.views.shared.view import Moment

MOST_LINES, MOST_COLUMNS = 10, 300
# The share of the strip's width that is kept for the scores.
SCORE_ROOM = 0.24


def _known_scores(moment: Moment) -> Floats:
    """A fold's score isn't known while its rows are still being judged."""
    scores: Floats = moment.state.scores
    return scores[:-1] if isinstance(moment.step, RowJudged) else scores


def fold_strip(moment: Moment) -> Figure:
    state: FoldState = moment.state
    step, rows = moment.step, moment.data.train_rows
    current = step.number if isinstance(step, TrialStep) else None
    # On many rows, each column shows the first of those that it stands for.
    edges = np.linspace(0, rows, min(rows, MOST_COLUMNS) + 1)
    shown = edges[:-1].astype(np.intp)

    names: list[Text] = []
    held: list[Ints] = []
    if state.folds is None:
        scores, first = np.array([split.score for split in state.splits]), 0
        names = [msg("split {k}", k=k) for k in range(len(scores))]
        held = [split.held_out for split in state.splits]
    else:
        scores, count = _known_scores(moment), moment.run.parameters["cv"]
        first = max(0, min((current or 0) - MOST_LINES // 2, count - MOST_LINES))
        folds = range(first, min(first + MOST_LINES, count))
        names = [msg("fold {k}", k=k) for k in folds]
        held = [np.flatnonzero(state.folds == k) for k in folds]

    marks = _targets(moment, edges, shown)
    for line, own in enumerate(held):
        y, is_now = -1.0 - line, first + line == current
        is_held = np.zeros(rows, dtype=bool)
        is_held[own] = True
        learning = Wash(FAINT, 0.45, label=msg("learnt from"))
        judging = Wash(INK, 0.8, label=msg("held out"))
        marks.append(Boxes(np.array([[0, y - 0.34, rows, y + 0.34]]), learning))
        marks.append(_boxes(edges, is_held[shown], y, Wash(ACCENT, 1) if is_now else judging))
        if first + line < len(scores):
            text = number(scores[first + line])
            marks.append(Label(rows, y, text, ACCENT if is_now else INK, (1, 0), "quiet", (), 5))
    lines = np.array([[0, -1.5 - k, rows, -0.5 - k] for k in range(len(held))]).reshape(-1, 4)
    marks.append(
        Spots(
            lines,
            held.__getitem__,
            lambda row: [k for k, own in enumerate(held) if row in own],
            names.__getitem__,
        )
    )
    ticks = [(0.0, moment.data.target), *((-1.0 - k, name) for k, name in enumerate(names))]
    ends = [(0.0, "0"), (float(rows), f"{rows:,}")]
    x = Axis(msg("the training rows, in order"), 0, rows * (1 + SCORE_ROOM), ends)
    return Plot(x, Axis(None, -max(len(held), 3) - 0.6, 0.6, ticks), marks, legend_room=2)


def _boxes(edges: Floats, flags: Flags, y: float, wash: Wash) -> Boxes:
    """One box for each stretch of flagged columns."""
    left, right = (
        edges[np.flatnonzero(np.diff(flags, prepend=False, append=False))].reshape(-1, 2).T
    )
    heights = np.full(len(left), y)
    return Boxes(np.column_stack([left, heights - 0.34, right, heights + 0.34]), wash)


def _targets(moment: Moment, edges: Floats, shown: Ints) -> list[Mark]:
    """The top line, in the stage's colours: it shows whether the rows come sorted."""
    data = moment.data
    is_amount = data.task == "regression"
    kinds = shades(data.y[shown], data) if is_amount else data.y[shown]
    return [
        _boxes(edges, kinds == kind, 0, Wash(RAMP[kind] if is_amount else kind, 1))
        for kind in np.unique(kinds).tolist()
    ]


def score_axis(state: JudgingState, scores: Floats) -> Axis:
    if len(scores) and np.ptp(scores) > 1e-9 * np.abs(scores).max():
        return Axis.around(state.scoring.name, scores, 0.14)
    return Axis.around(state.scoring.name, np.append(scores, [0, 1]), 0.14)


def _piled(scores: Floats, y: float) -> Floats:
    """Equal scores stand above one another, so that each can be seen."""
    heights = np.empty(len(scores))
    for value in np.unique(scores):
        same = np.flatnonzero(scores == value)
        heights[same] = (np.arange(len(same)) - (len(same) - 1) / 2) * min(0.2, 0.6 / len(same))
    return y + heights


def score_chart(moment: Moment) -> Figure:
    state: FoldState = moment.state
    step, last = moment.step, moment.run[-1].state
    groups: list[tuple[Text, Floats]] = [(msg("folds"), _known_scores(moment))]
    if last.splits:
        groups.insert(0, (msg("single splits"), np.array([own.score for own in state.splits])))
    if last.test_score is not None:
        tested = [state.test_score] * (state.test_score is not None)
        groups.append((msg("test rows"), np.array(tested, dtype=np.float64)))
    at_folds = -float(bool(last.splits))

    marks: list[Mark] = []
    if state.trials and not isinstance(step, TrialStep):
        marks += _mean(state, at_folds, ACCENT if isinstance(step, Averaged) else INK)
    for line, (_, scores) in enumerate(groups):
        is_now = np.zeros(len(scores), dtype=np.intp)
        if isinstance(step, SplitsCompared):
            is_now[:] = 1
        elif isinstance(step, TrialStep) and not isinstance(step, RowJudged | Trained):
            is_own = -line == (0 if isinstance(step, SplitScored) else at_folds)
            is_now[step.number : step.number + 1] = is_own
        markers = [Marker(MUTED, size=0.8), Marker(ACCENT, size=0.9)]
        marks.append(Points(scores, _piled(scores, -line), markers, is_now, among=150))

    every = [own.score for own in (*last.splits, *last.trials)] + [last.test_score]
    known = np.array(every, dtype=np.float64)
    ticks = [(-float(line), name) for line, (name, _) in enumerate(groups)]
    y = Axis(None, 0.4 - len(groups), 0.6, ticks)
    return Plot(score_axis(state, known[np.isfinite(known)]), y, marks, legend_room=2)


def _mean(state: FoldState, y: float, ink: str) -> list[Mark]:
    mean, spread = state.estimate, float(state.scores.std())
    band = np.array([[mean - spread, y - 0.36, mean + spread, y + 0.36]])
    stroke = Stroke(ink, 3, label=msg("mean {score}", score=mean))
    return [
        Boxes(band, Wash(MUTED, 0.16, label=msg("± standard deviation"))),
        Segments(np.array([[mean, y - 0.42, mean, y + 0.42]]), stroke),
    ]


def scaling_table(moment: Moment) -> Figure:
    state: FoldState = moment.state
    step, trials = moment.step, state.trials
    if isinstance(step, Trained):
        trials = (*trials, step.trial)
    scalers = [trial.scaler for trial in trials if trial.scaler]
    if not scalers:
        return Prose([msg("Each fold's model will get a scaling fitted without that fold.")])

    def line(fold: int) -> list[Text]:
        own = scalers[fold]
        return [msg("fold {k}", k=fold), number(own.shift[0], 4), number(own.unit[0], 4)]

    title = msg("How the first feature is scaled")
    current = step.number if isinstance(step, TrialStep) else None
    headers = (msg("without"), msg("subtract"), msg("divide by"))
    return Sheet(headers, len(scalers), line, current, title=title)
