"""The data alone, while there is too little of it for the algorithm."""

import numpy as np

from algorithms.core.messages import msg
from visualiser.figures.figure import Figure, Plot, Prose
from visualiser.figures.marks import MUTED, Marker
from visualiser.views.shared.rows import by_truth, dots
from visualiser.views.shared.view import Companion, Moment, View


def stage(moment: Moment) -> Plot:
    unlabelled = np.zeros(len(moment.data.points), dtype=np.intp)
    is_labelled = moment.data.task and len(unlabelled)
    marks = by_truth(moment) if is_labelled else dots(moment, [Marker(MUTED)], unlabelled)
    return moment.plot(marks, equal=True, legend_room=8)


def tools(moment: Moment) -> Figure:
    return Prose(
        [
            msg("The charts appear once the algorithm has enough points to run on."),
            msg("Point adds one point, Spray a cloud of them, and Erase takes them away."),
            msg("Undo takes back a stroke."),
        ]
    )


VIEW = View(stage, (Companion(msg("Painting"), tools, "upper"),))
