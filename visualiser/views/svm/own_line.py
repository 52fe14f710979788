"""A separating line of the user's own, with its margin set against the SVM's."""

from functools import partial

import numpy as np

from algorithms.core.messages import Text, msg, plural
from algorithms.svm.state import MachineState
from visualiser.figures.figure import Offer
from visualiser.figures.marks import (
    ACCENT,
    Area,
    Handle,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.shared.view import Moment


def _applies(moment: Moment) -> bool:
    state = moment.state
    is_straight = isinstance(state, MachineState) and state.problem.kernel.name == "linear"
    return is_straight and moment.data.task == "classification" and len(moment.data.features) == 2


def line_offers(moment: Moment) -> list[Offer]:
    if not _applies(moment):
        return []
    if len(moment.scene.look.attempt) == 4:
        return [Offer(msg("Remove my line"), moment.scene.with_look(attempt=()))]
    x, y = moment.plane.x, moment.plane.y
    middle, quarter = (x.low + x.high) / 2, (y.high - y.low) / 4
    upright = (middle, y.low + quarter, middle, y.high - quarter)
    return [Offer(msg("Try a line of my own"), moment.scene.with_look(attempt=upright))]


def own_line(moment: Moment) -> list[Mark]:
    attempt, plane = moment.scene.look.attempt, moment.plane
    if not _applies(moment) or len(attempt) != 4:
        return []
    ends = np.reshape(attempt, (2, 2))
    along = ends[1] - ends[0]
    along = along / np.linalg.norm(along) if along.any() else np.array([0.0, 1.0])
    normal = np.array([-along[1], along[0]])
    sides = (
        (plane.at(np.arange(moment.data.train_rows)) - ends[0])
        @ normal
        * moment.state.problem.signs
    )
    wrong = int(min(np.count_nonzero(sides <= 0), np.count_nonzero(sides >= 0)))
    far = along * 20 * max(plane.x.high - plane.x.low, plane.y.high - plane.y.low)

    marks: list[Mark] = []
    verdict: Text = plural(
        "Your line: {n} point on the wrong side", "Your line: {n} points on the wrong side", wrong
    )
    if not wrong:
        half = float(np.abs(sides).min())
        corners = [
            ends[0] + way * far + side * half * normal
            for way, side in ((1, 1), (1, -1), (-1, -1), (-1, 1))
        ]
        marks.append(
            Area(np.array(corners), Wash(ACCENT, 0.13, msg("your margin")), see_through=True)
        )
        verdict = msg("Your margin: {own}", own=2 * half)
        if moment.run.finished:
            best = moment.run[-1].state.reading.width
            verdict = msg("Your margin: {own}. The SVM's: {best}", own=2 * half, best=best)
    line = np.concatenate([ends[0] - far, ends[0] + far])[None]
    marks += [
        Segments(line, Stroke(ACCENT, 3, label=msg("your line"))),
        Points.at(ends, [Marker(ACCENT, style="hollow", size=1.5)]),
        Label(-np.inf, np.inf, verdict, ACCENT, (1, -1), "pill"),
    ]
    hint, here = msg("Drag either end to turn your line."), moment.position.address
    return marks + [
        Handle(ends[[end]], partial(_moved, moment, end), hint, address=here) for end in (0, 1)
    ]


def _moved(moment: Moment, end: int, x: float, y: float) -> Scene:
    attempt = moment.scene.look.attempt
    return moment.scene.with_look(attempt=(*attempt[:2], x, y) if end else (x, y, *attempt[2:]))
