"""Cross-validation: the rows held out on the stage, the fold strip, and the scores."""

from algorithms.core.messages import msg
from visualiser.views.cross_validation.charts import fold_strip, scaling_table, score_chart
from visualiser.views.cross_validation.stage import stage
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(msg("Folds"), fold_strip, "upper"),
        WHY,
        Companion(msg("Scores"), score_chart),
        Companion(msg("Scaling"), scaling_table, when=lambda moment: bool(moment.data.scaler)),
    ),
    upper_share=0.55,
)
