"""Naive Bayes: bells or count tables, and a query whose odds move one factor at a time."""

from algorithms.core.messages import msg
from visualiser.figures.figure import Figure
from visualiser.views.bayes import bells, counts, odds
from visualiser.views.bayes.focus import feature_in_focus, is_gaussian
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import MODEL_SCORES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View


def stage(moment: Moment) -> Figure:
    return bells.stage(moment) if is_gaussian(moment) else counts.stage(moment)


def chances(moment: Moment) -> Figure:
    """While a feature is learnt, its likelihoods. Otherwise the chance of each class."""
    feature = feature_in_focus(moment)
    if feature is None or moment.state.working is not None:
        return odds.belief_bars(moment)
    return bells.chart(moment) if is_gaussian(moment) else counts.chance_bars(moment)


def _shows_counts(moment: Moment) -> bool:
    """Until there is a query, they are on the stage."""
    return not is_gaussian(moment) and moment.state.working is not None


VIEW = View(
    stage,
    (
        Companion(msg("Chances"), chances, "upper"),
        Companion(msg("Bells"), bells.chart, "upper", is_gaussian),
        Companion(msg("Odds"), odds.chart, "upper", is_gaussian),
        WHY,
        Companion(msg("Product"), odds.product),
        Companion(msg("Counts"), counts.table, when=_shows_counts),
        MODEL_SCORES,
        SWEEP,
    ),
    upper_share=0.46,
)
