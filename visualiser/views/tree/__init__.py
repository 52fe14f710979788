"""A decision tree: regions on the stage, the diagram, and the score of every threshold."""

from algorithms.core.messages import msg
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, View
from visualiser.views.tree.diagram import as_diagram, as_text
from visualiser.views.tree.stage import stage
from visualiser.views.tree.thresholds import threshold_charts

VIEW = View(
    stage,
    (
        Companion(msg("Tree"), as_diagram),
        Companion(msg("Thresholds"), threshold_charts, "upper"),
        WHY,
        Companion(msg("Text"), as_text),
        IMPORTANCE,
        MODEL_SCORES,
        SWEEP,
    ),
    upper_share=0.41,
)
