"""What a step of naive Bayes is about."""

from algorithms.bayes.judging import Multiplied
from algorithms.bayes.learning import ClassCounted, ClassLearnt, FeatureStep
from visualiser.figures.figure import Cell
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment


def is_gaussian(moment: Moment) -> bool:
    return bool(moment.state.model.variant == "gaussian")


def feature_in_focus(moment: Moment) -> int | None:
    return moment.step.feature if isinstance(moment.step, FeatureStep | Multiplied) else None


def class_in_focus(moment: Moment) -> int | None:
    return moment.step.group if isinstance(moment.step, ClassCounted | ClassLearnt) else None


def class_cells(moment: Moment) -> list[Cell]:
    data = moment.data
    return [Cell(data.class_name(k), marker=group_marker(k)) for k in range(data.class_count)]
