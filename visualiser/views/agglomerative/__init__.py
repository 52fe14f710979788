"""Agglomerative clustering: hulls on the stage, the dendrogram beside it, and two matrices."""

from algorithms.core.messages import msg
from visualiser.views.agglomerative.dendrogram import TRUNCATIONS, dendrogram
from visualiser.views.agglomerative.layout import inks
from visualiser.views.agglomerative.matrices import distance_matrix, has_distances, linkage_matrix
from visualiser.views.agglomerative.profiles import has_profiles, profiles
from visualiser.views.agglomerative.stage import stage
from visualiser.views.shared.clusters import AGAINST_CLASSES, CLUSTER_SCORES, SILHOUETTES
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, View

VIEW = View(
    stage,
    (
        Companion(
            msg("Dendrogram"),
            dendrogram,
            "upper",
            choices=lambda moment: [name for name, _ in TRUNCATIONS],
        ),
        WHY,
        Companion(msg("Distances"), distance_matrix, when=has_distances),
        Companion(msg("Merges"), linkage_matrix),
        Companion(msg("Profiles"), profiles, "upper", has_profiles),
        SILHOUETTES,
        CLUSTER_SCORES,
        AGAINST_CLASSES,
        SWEEP,
    ),
    upper_share=0.52,
    inks=inks,
)
