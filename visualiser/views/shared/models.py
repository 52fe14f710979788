"""The companions of every model that predicts: its scores, and which features it leans on."""

import numpy as np

from algorithms.core.messages import Text, msg, number, percent
from algorithms.core.scores import confusion_matrix, parts, prediction_scores
from algorithms.core.step import ModelState
from visualiser.figures.figure import Axis, Cell, Figure, Grid, Plot, Prose, Sheet
from visualiser.figures.marks import FAINT, INK, MUTED, WRONG, Curve, Marker, Points, Stroke, Wash
from visualiser.views.shared.charts import bars
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Companion, Moment

FEATURES_SHOWN = 10


def _part_names(moment: Moment) -> list[Text]:
    if moment.data.test_rows:
        return [msg("training rows"), msg("test rows")]
    return [msg("training only")]


def scores_figure(moment: Moment) -> Figure:
    state: ModelState = moment.state
    if not state.can_predict:
        return Prose([msg("There is no model yet, so there is nothing to score.")])
    found = list(prediction_scores(state).values())
    # The last part is the one that tells most, so it comes first among the choices.
    rows = list(parts(moment.data).values())[::-1][min(moment.choice, len(found) - 1)]
    lines: list[list[Text]]
    if moment.data.task == "classification":
        lines = [[msg("Accuracy"), *(percent(part["accuracy"]) for part in found)]]
        detail = _confusion(moment, rows)
    else:
        lines = [
            [name, *(number(part[score], 4) for part in found)]
            for name, score in ((msg("Mean squared error"), "mse"), (msg("R²"), "r2"))
        ]
        detail = _predicted_against_true(moment, rows)
    overall = Sheet.of(("", *_part_names(moment)), lines)
    return Grid([overall, detail], heights=(len(lines) + 1.3, 7.5 - len(lines)))


def _confusion(moment: Moment, rows: slice) -> Figure:
    data, count = moment.data, len(moment.data.classes)
    counts = confusion_matrix(data.targets[rows], moment.state.predicted(rows), (count, count))
    members = np.arange(len(data.points))[rows]

    def line(truth: int) -> list[Cell]:
        cells = [
            Cell(f"{n:,}", wash=Wash(MUTED if said == truth else WRONG, 0.18 * bool(n)))
            for said, n in enumerate(counts[truth])
        ]
        return [Cell(data.class_name(truth), marker=group_marker(truth)), *cells]

    said = [
        Cell("" if count > 3 else str(data.classes[k]), MUTED, group_marker(k))
        for k in range(count)
    ]
    return Sheet(
        (msg("true ↓  said →"), *said),
        count,
        line,
        rows=lambda truth: members[data.targets[rows] == truth],
        holding=lambda row: [int(data.targets[row])] if row in members else [],
    )


def _predicted_against_true(moment: Moment, rows: slice) -> Figure:
    data = moment.data
    axis = Axis.around(msg("true {target}", target=data.target), data.targets)
    ends = np.array([axis.low, axis.high])
    marks = [
        Curve(ends, ends, Stroke(FAINT, 1.5, dashed=True)),
        Points(
            data.targets[rows],
            moment.state.predicted(rows),
            [Marker(INK, size=0.6)],
            rows=np.arange(len(data.points))[rows],
        ),
    ]
    return Plot(axis, Axis(msg("predicted"), axis.low, axis.high), marks)


def importance_chart(moment: Moment) -> Figure:
    shares, names = moment.state.importances, moment.data.features
    listed = np.arange(len(names))
    title = None
    if len(names) > FEATURES_SHOWN:
        listed = np.argsort(-shares, kind="stable")[:FEATURES_SHOWN]
        title = msg("The highest {shown} of {n} features", shown=FEATURES_SHOWN, n=len(names))
    axis = Axis(msg("share of the impurity removed"), 0, 1.15)
    return bars(
        [names[k] for k in listed], shares[listed].tolist(), [MUTED] * len(listed), axis, title
    )


MODEL_SCORES = Companion(
    msg("Scores"),
    scores_figure,
    choices=lambda moment: _part_names(moment)[::-1] if moment.data.test_rows else (),
)
IMPORTANCE = Companion(msg("Importance"), importance_chart)
