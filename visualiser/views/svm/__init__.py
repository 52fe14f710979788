"""The support vector machine: its street, the points that hold it, and the solver's charts."""

from algorithms.core.messages import msg
from algorithms.svm.state import MachineState
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.models import MODEL_SCORES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.svm import charts, lift
from visualiser.views.svm.stage import stage
from visualiser.views.svm.update import progress


def _one_machine(moment: Moment) -> bool:
    return isinstance(moment.state, MachineState)


def _can_lift(moment: Moment) -> bool:
    return (
        _one_machine(moment) and moment.data.task == "classification" and not moment.plane.is_flat
    )


VIEW = View(
    stage,
    (
        Companion(msg("Progress"), progress, "upper", _one_machine),
        Companion(msg("Pairs"), charts.pairs, "upper", lambda moment: not _one_machine(moment)),
        Companion(msg("Cost"), charts.cost, "upper", _one_machine),
        Companion(msg("Lift"), lift.lifted, "upper", _can_lift, lift.angles),
        WHY,
        Companion(msg("Pushes"), charts.alphas, when=_one_machine),
        Companion(msg("Hinge loss"), charts.hinge, when=_one_machine),
        MODEL_SCORES,
        SWEEP,
    ),
)
