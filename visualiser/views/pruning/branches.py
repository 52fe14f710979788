"""The branch that a step is about: on the stage, in the diagram, and among the others."""

from dataclasses import replace

import numpy as np

from algorithms.core.messages import Text, msg, number
from algorithms.core.step import Step
from algorithms.trees.cart.inspector import path as path_of
from algorithms.trees.cart.state import TreeState
from algorithms.trees.pruning.finer import BranchWeighed, FoldScored
from algorithms.trees.pruning.state import PruningState
from algorithms.trees.pruning.steps import CrossValidated, LinkCut, Started
from visualiser.figures.figure import Diagram, Figure, NodeCard, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    INK,
    MUTED,
    Boxes,
    Key,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.playback.position import Position
from visualiser.views.shared.regions import regions_of
from visualiser.views.shared.rows import MOST_COUNTED, by_truth, is_crowd, now
from visualiser.views.shared.view import Moment
from visualiser.views.tree.diagram import diagram_of
from visualiser.views.tree.stage import stage as tree_stage

# A branch with more nodes than this has only its top ones lit in the diagram.
MOST_LIT = 63
MOST_NUMBERED = 200
MOST_NAMED = 6


def _branch(moment: Moment) -> tuple[PruningState, int] | None:
    """The tree while it still has the branch, and the branch's node."""
    step = moment.step
    if isinstance(step, LinkCut):
        return step.before, step.node
    return (step.state, step.node) if isinstance(step, BranchWeighed) else None


def stage(moment: Moment) -> Plot:
    step, data = moment.step, moment.data
    if isinstance(step, Started):
        plot = moment.plot(by_truth(moment))
    elif isinstance(step, CrossValidated):
        plot = moment.plot(_folds(moment, step))
    elif isinstance(step, FoldScored):
        plot = moment.plot(_fold(moment, step))
    else:
        plot = tree_stage(moment)
    if branch := _branch(moment):
        plot = _with_branch(moment, plot, *branch)
    return replace(plot, legend_room=min(len(data.classes) or 3, 10) + 5 + 2 * bool(data.test_rows))


def _with_branch(moment: Moment, plot: Plot, state: PruningState, node: int) -> Plot:
    plane, (arrays, is_split, _) = moment.plane, state.shape
    if not plane.axes:
        return replace(plot, hint=msg("The branch can't be drawn on a projection."))
    regions = moment.data.remember(
        f"branches {plane.axes}", arrays, lambda: regions_of([arrays], plane)
    )
    splits = state.under(node)
    splits = splits[is_split[splits] & regions.in_slice[splits]]
    is_cut = isinstance(moment.step, LinkCut)
    stroke = Stroke(ACCENT, 3, is_cut, label=msg("split cut away") if is_cut else msg("its splits"))
    cuts = regions.cuts(splits)
    marks: list[Mark] = [
        Boxes(regions.edges[node][None], Wash(ACCENT, 0.12, msg("this branch")), see_through=True),
        Segments(cuts, stroke),
    ]
    points = [mark for mark in plot.marks if isinstance(mark, Points)]
    others = [mark for mark in plot.marks if not isinstance(mark, Points)]
    hint = None if len(cuts) else msg("This branch's splits are not in the slice on show.")
    return replace(plot, marks=[*others, *marks, *points], hint=hint)


def _folds(moment: Moment, step: CrossValidated) -> list[Mark]:
    """Each training row with its fold's number, or in its fold's colour among many."""
    data, plane, folds = moment.data, moment.plane, step.validation.folds
    count, rows = len(step.validation.paths), data.train_rows
    if rows <= MOST_NUMBERED:
        markers = [Marker(INK, size=1.3, text=str(fold)) for fold in range(count)]
        key = Key([Marker(INK, size=1.3, text="1", label=msg("a training row's fold"))])
    else:
        markers = [Marker(fold / (count - 1)) for fold in range(count)]
        named = range(0, count, -(-count // MOST_NAMED))
        key = Key([replace(markers[k], label=msg("fold {number}", number=k)) for k in named])
    markers.append(Marker(MUTED, style="hollow", size=0.8))
    unused = [replace(markers[-1], label=msg("test row, in no fold"))] * bool(data.test_rows)
    which = np.pad(folds, (0, data.test_rows), constant_values=count)
    return [key, Key(unused), Points(plane.xs, plane.ys, markers, which, rows=True)]


def _fold_tree(step: FoldScored) -> TreeState:
    """The tree grown without the fold, at the α that suits the fold best."""
    path = step.validation.paths[step.fold]
    return replace(path.grown, pruned=int(path.cuts_at(step.state.path.alphas[step.best])))


def _fold(moment: Moment, step: FoldScored) -> list[Mark]:
    data, tree = moment.data, replace(_fold_tree(step), data=moment.data)
    drawn = tree_stage(replace(moment, position=Position([Step(tree)], 0, moment.position)))
    # Only the tree itself is kept: its errors on the test rows are no business of a fold's.
    marks = [
        mark
        for mark in drawn.marks
        if not isinstance(mark, Points | Key)
        and not (isinstance(mark, Segments) and mark.stroke.ink not in (INK, MUTED))
    ]
    is_held = np.pad(step.validation.folds == step.fold, (0, data.test_rows))
    faded = Key([Marker(MUTED, style="faded", label=msg("not in this fold"))])
    classes, _test_rows, *points = by_truth(moment, is_held)
    marks += [classes, faded, *points]
    if len(step.held_out) <= MOST_COUNTED and not is_crowd(data):
        marks.append(now(moment, step.held_out, msg("held out"), 1.7))
    return marks


def diagram(moment: Moment) -> Figure:
    """No room is kept for levels that were cut away, so a small tree gets readable cards."""
    return replace(_diagram(moment), levels=3)


def _diagram(moment: Moment) -> Diagram:
    step, state = moment.step, moment.state
    if isinstance(step, FoldScored):
        tree, rest = _fold_tree(step), np.flatnonzero(step.validation.folds != step.fold)
        title = msg(
            "Fold {fold}'s tree at α = {alpha}",
            fold=step.fold,
            alpha=state.path.alphas[step.best],
        )
        return replace(diagram_of(tree, tree.answers, outer_rows=rest), title=title)
    if branch := _branch(moment):
        return _lit(*branch, is_going=isinstance(step, LinkCut))
    point = moment.probe if moment.selected is None else state.data.points[moment.selected]
    return diagram_of(state, state.answers, None if point is None else path_of(state, point)[-1])


def _lit(state: PruningState, node: int, is_going: bool) -> Diagram:
    plain, below = diagram_of(state, state.answers, node), state.under(node)[1:MOST_LIT].tolist()

    def card(own: int) -> NodeCard:
        made = plain.card(own)
        return replace(made, is_tentative=True) if is_going and own in below else made

    return replace(plain, card=card, path=[*plain.path[:-1], *below, node])


def branch_table(moment: Moment) -> Figure:
    step = moment.step
    state, node = _branch(moment) or (moment.state, None)
    nodes, as_leaf, as_branch, leaves, alphas = state.branches
    if not len(nodes):
        return Prose([msg("The tree is only a root now, so it has no branches.")])
    # While they are being weighed they come in turn, and afterwards with the weakest first.
    listed = (
        np.arange(step.index + 1)
        if isinstance(step, BranchWeighed)
        else np.argsort(alphas, kind="stable")
    )

    def line(index: int) -> list[Text]:
        own = listed[index]
        removed = max(0.0, as_leaf[own] - as_branch[own])
        return [str(nodes[own]), number(removed), f"{leaves[own] - 1:,}", number(alphas[own])]

    def holding(row: int) -> list[int]:
        above = path_of(state, state.data.points[row])
        return [int(own) for own in np.flatnonzero(np.isin(nodes[listed], above))]

    return Sheet(
        (msg("node"), msg("removes"), msg("extra leaves"), "α"),
        len(listed),
        line,
        None if node is None else int(np.argmax(nodes[listed] == node)),
        lambda index: np.flatnonzero(state.holds(int(nodes[listed[index]]))),
        holding,
    )
