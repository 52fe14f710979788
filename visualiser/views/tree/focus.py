"""The node that a step is about, its search, and the user's own threshold in it."""

from algorithms.trees.cart.finer import FeaturesDrawn, Trial
from algorithms.trees.cart.search import Cut, Search
from algorithms.trees.cart.steps import Decided, NodeStep
from visualiser.scenes.scene import Scene
from visualiser.views.shared.view import Moment


def node_of(moment: Moment) -> int | None:
    step = moment.step
    if isinstance(step, Trial | FeaturesDrawn):
        return step.search.number
    return step.number if isinstance(step, NodeStep) else None


def search_of(moment: Moment) -> Search | None:
    """Only for a node whose thresholds were tried."""
    step = moment.step
    if isinstance(step, Trial | FeaturesDrawn):
        return step.search
    searched = isinstance(step, Decided) and (step.has_inside or step.is_conclusion)
    return step.search if isinstance(step, Decided) and searched else None


def own_cut(moment: Moment) -> Cut | None:
    attempt, search = moment.scene.look.attempt, search_of(moment)
    if len(attempt) != 3 or search is None or attempt[0] != search.number:
        return None
    feature = int(attempt[1])
    if not 0 <= feature < len(moment.data.features):
        return None
    return search.cut_at(feature, attempt[2])


def with_own_cut(moment: Moment, feature: int, threshold: float) -> Scene:
    return moment.scene.with_look(attempt=(float(node_of(moment) or 0), float(feature), threshold))
