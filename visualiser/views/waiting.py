"""The data alone, while there is too little of it for the algorithm."""

import numpy as np

from visualiser.figures.figure import Plot
from visualiser.figures.marks import MUTED, Marker
from visualiser.views.shared.rows import by_truth, dots
from visualiser.views.shared.view import Moment, View


def stage(moment: Moment) -> Plot:
    unlabelled = np.zeros(len(moment.data.points), dtype=np.intp)
    marks = by_truth(moment) if moment.data.task else dots(moment, [Marker(MUTED)], unlabelled)
    return moment.plot(marks, equal=True, legend_room=8)


VIEW = View(stage, ())
