"""An axis of the user's own. `Look.attempt` holds the component that it rivals, and its angle."""

import numpy as np

from algorithms.core.messages import Text, msg
from algorithms.features.pca.finer import AxisStep
from algorithms.features.pca.state import PCAState, angle_of
from algorithms.features.pca.steps import Stopped
from visualiser.figures.figure import Offer
from visualiser.scenes.scene import Scene
from visualiser.views.shared.view import Moment

FIRST_TRY = 120.0


def turning_component(moment: Moment) -> int | None:
    """The one whose axis can be taken hold of now. Once the run is over, that is the first."""
    step = moment.step
    if not isinstance(step, AxisStep | Stopped):
        return None
    component = step.component if isinstance(step, AxisStep) else 0
    return component if step.state.can_turn(component) else None


def own_angle(moment: Moment) -> float | None:
    attempt = moment.scene.look.attempt
    return (
        attempt[1] % 180 if len(attempt) == 2 and attempt[0] == turning_component(moment) else None
    )


def turned_to(moment: Moment, angle: float) -> Scene:
    return moment.scene.with_look(attempt=(float(turning_component(moment) or 0), angle))


def pointed_at(moment: Moment, x: float, y: float) -> Scene:
    """The angle at which the axis, as the stage shows it, passes under the pointer."""
    state: PCAState = moment.state
    turn, plane = state.turn(turning_component(moment) or 0), moment.plane
    seen = plane.directions @ np.column_stack([turn.start, turn.quarter_turned])
    pointer = np.array([x, y]) - plane.project(state.every.mean)
    along, across = np.linalg.lstsq(seen, pointer, rcond=1e-9)[0]
    return turned_to(moment, angle_of(along, across))


def verdict(moment: Moment, angle: float) -> Text:
    state: PCAState = moment.state
    component = turning_component(moment) or 0
    return msg(
        "Your axis, at {angle}°: variance {own}. The best: {best}",
        angle=round(angle),
        own=float(state.matrix.along(state.turn(component).axis(angle))),
        best=state.every.variances[component],
    )


def axis_offers(moment: Moment) -> list[Offer]:
    if turning_component(moment) is None:
        return []
    if own_angle(moment) is None:
        return [Offer(msg("Try my own axis"), turned_to(moment, FIRST_TRY))]
    return [Offer(msg("Remove my axis"), moment.scene.with_look(attempt=()))]
