"""PCA: an axis that turns, with the shadows that the points cast on it."""

from algorithms.core.messages import msg
from visualiser.views.pca import charts
from visualiser.views.pca.regression import against_regression, has_two_features
from visualiser.views.pca.stage import stage
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(msg("This step"), charts.this_step, "upper"),
        WHY,
        Companion(msg("Scree"), charts.scree),
        Companion(msg("Weights"), charts.weights),
        Companion(msg("Covariances"), charts.covariances),
        Companion(msg("New features"), charts.new_features),
        Companion(msg("Regression"), against_regression, "upper", has_two_features),
    ),
    upper_share=0.54,
)
