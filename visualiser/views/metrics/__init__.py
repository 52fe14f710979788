"""Judging a classifier: its scores on a line, the confusion matrix, and the curves of a sweep."""

from algorithms.core.messages import msg
from algorithms.validation.metrics.state import Phase
from visualiser.figures.figure import Figure
from visualiser.views.metrics.charts import by_threshold, precision_recall, roc, score_bars
from visualiser.views.metrics.line import score_line
from visualiser.views.metrics.matrix import matrix
from visualiser.views.metrics.plane import model_plane, small_plane
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View


def stage(moment: Moment) -> Figure:
    """The data until there are scores, and whenever another look at the data is asked for."""
    is_scored = moment.state.phase >= Phase.SCORED and moment.scene.look.stage == "features"
    return score_line(moment) if is_scored else model_plane(moment)


VIEW = View(
    stage,
    (
        Companion(msg("Matrix"), matrix, "upper"),
        Companion(msg("Boundary"), small_plane, "upper"),
        Companion(msg("Scores"), score_bars, "upper"),
        WHY,
        Companion(msg("Precision–recall"), precision_recall),
        Companion(msg("By threshold"), by_threshold),
        Companion(msg("ROC"), roc),
        SWEEP,
    ),
)
