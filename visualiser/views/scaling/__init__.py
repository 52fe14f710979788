"""Scaling: points and histograms that slide and stretch, and a neighbour that changes."""

from algorithms.core.messages import msg
from visualiser.views.scaling import charts
from visualiser.views.scaling.stage import stage
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(msg("Histogram"), charts.histogram, "upper"),
        WHY,
        Companion(msg("Shares"), charts.shares),
        Companion(msg("Nearest"), charts.nearest, when=lambda moment: moment.data.train_rows > 1),
        Companion(msg("Columns"), charts.columns),
    ),
    upper_share=0.56,
)
