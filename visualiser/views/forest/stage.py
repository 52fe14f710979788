"""The stage shows one thing at a time: a bootstrap, one tree, or the average of the trees."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Ints
from algorithms.core.messages import msg
from algorithms.ensembles.forest.finer import RowDrawn, RowJudged, TreeAsked
from algorithms.ensembles.forest.state import ForestState
from algorithms.ensembles.forest.steps import Drawn, Grown, Voted
from visualiser.figures.figure import Plot
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED, Key, Mark, Marker, Stroke
from visualiser.views.forest.fields import averaged, is_curve, tree_curve, tree_field
from visualiser.views.shared.rows import MOST_COUNTED, by_truth, is_crowd, mistakes, now, rings
from visualiser.views.shared.view import Moment

# Each tree's own curve is drawn faintly behind the average, for this many of the newest.
MOST_CURVES = 12
# For a row that is drawn 0, 1, 2, and 3 or more times: its size from 0 to 1.
SIZES = np.array([0, 0.2, 0.6, 1])


def stage(moment: Moment) -> Plot:
    state: ForestState = moment.state
    step, forest, data = moment.step, state.forest, moment.data
    marks: list[Mark]
    if isinstance(step, RowDrawn):
        marks = [*_bag(moment, step.counts, False), now(moment, [step.row], msg("this draw"), 2.4)]
    elif isinstance(step, Drawn):
        marks = _bag(moment, forest.counts(state.trees), True)
    elif isinstance(step, Grown):
        marks = [*_tree(moment, state.trees), *_bag(moment, forest.counts(state.trees), False)]
    elif isinstance(step, TreeAsked):
        marks = [*_tree(moment, step.number), *by_truth(moment)]
    elif isinstance(step, RowJudged):
        marks = [*_average(moment), *_bag(moment, forest.counts(state.trees - 1), True)]
    else:
        marks = [*_average(moment), *mistakes(moment, state), *by_truth(moment)]
    if isinstance(step, Voted | TreeAsked | RowJudged):
        marks.append(now(moment, [step.row], msg("{row}", row=data.name(step.row))))
    return moment.plot(marks, legend_room=min(len(data.classes) or 3, 10) + 8)


def _bag(moment: Moment, counts: Ints, is_ringed: bool) -> list[Mark]:
    """Rows sized by how often they were drawn. Those left out fade, and test rows stay hollow."""
    data, step = moment.data, moment.step
    is_used = np.pad(counts > 0, (0, data.test_rows), constant_values=True)
    marks = by_truth(moment, is_used, SIZES.take(counts, mode="clip"))
    name = msg("not drawn yet") if isinstance(step, RowDrawn) else msg("out of bag")
    key = [Marker(MUTED, style="faded", label=name)]
    if not is_crowd(data):
        key[:0] = [
            Marker(MUTED, size=0.7, label=msg("drawn once")),
            Marker(MUTED, size=1.3, label=msg("larger: more often")),
        ]
    left_out = np.flatnonzero(counts == 0)
    if is_ringed and len(left_out) <= MOST_COUNTED and not is_crowd(data):
        ink = ACCENT if isinstance(step, Drawn) else MUTED
        marks.append(rings(moment, left_out, Marker(ink, style="ring", size=1.6)))
        key[-1] = replace(key[-1], ink=ink, style="ring")
    return [*marks, Key(key)]


def _tree(moment: Moment, number: int) -> list[Mark]:
    forest, name = moment.state.forest, msg("tree {number}", number=number + 1)
    if not moment.plane.axes:
        return []
    member, stroke = forest.members[number], Stroke(ACCENT, 3, label=name)
    if is_curve(moment):
        return [tree_curve(moment, member, stroke)]
    return [tree_field(moment, forest, member, stroke, msg("its answer"))]


def _average(moment: Moment) -> list[Mark]:
    state: ForestState = moment.state
    if not state.trees or not moment.plane.axes:
        return []
    ink = ACCENT if isinstance(moment.step, Voted) else INK
    if not is_curve(moment):
        return [averaged(moment, state.forest, state.trees, Stroke(ink, label=msg("boundary")))]
    label = msg("each tree") if state.trees <= MOST_CURVES else msg("the newest trees")
    faint = Stroke(FAINT, 1, label=label)
    # Curves over a crowd would be a smear.
    shown = [] if is_crowd(moment.data) else state.members[-MOST_CURVES:]
    average = Stroke(ink, 3.5, label=msg("their average") if shown else msg("the trees' average"))
    return [
        *(tree_curve(moment, member, faint) for member in shown),
        averaged(moment, state.forest, state.trees, average),
    ]
