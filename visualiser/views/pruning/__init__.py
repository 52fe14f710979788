"""Pruning: the tree's own stage and diagram, the branch that goes, and the errors against α."""

from algorithms.core.messages import msg
from visualiser.views.pruning.branches import branch_table, diagram, stage
from visualiser.views.pruning.errors import error_chart
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import IMPORTANCE, MODEL_SCORES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(msg("Errors"), error_chart, "upper"),
        Companion(msg("Branches"), branch_table, "upper"),
        WHY,
        Companion(msg("Tree"), diagram),
        IMPORTANCE,
        MODEL_SCORES,
        SWEEP,
    ),
    upper_share=0.52,
)
