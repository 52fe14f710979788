"""A random forest: a bootstrap, its tree, the average of all, and the trees side by side."""

from algorithms.core.messages import msg
from visualiser.views.forest.charts import score_chart, small_multiples, vote_chart
from visualiser.views.forest.stage import stage
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(msg("Trees"), small_multiples, "upper"),
        Companion(msg("Votes"), vote_chart, "upper"),
        WHY,
        Companion(msg("Out of bag"), score_chart),
        IMPORTANCE,
        MODEL_SCORES,
        SWEEP,
    ),
)
