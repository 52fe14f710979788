"""The regions of a tree, and the threshold that is being tried in one of them."""

from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg
from algorithms.trees.cart.finer import Trial
from algorithms.trees.cart.state import TreeState
from algorithms.trees.cart.steps import Divided
from algorithms.trees.criteria import WeightedGini
from visualiser.figures.figure import Offer, Plot
from visualiser.figures.marks import (
    INK,
    MUTED,
    Field,
    Mark,
    Segments,
    Shading,
    Stroke,
    Wash,
)
from visualiser.views.shared.charts import step_function
from visualiser.views.shared.regions import Regions, between, gutter_lines, regions_of
from visualiser.views.shared.rows import RAMP, by_truth, mistakes, shades
from visualiser.views.shared.view import Moment
from visualiser.views.tree.cuts import cut_marks, in_gutters, outline, side_marks, tall_enough
from visualiser.views.tree.focus import node_of, own_cut, search_of
from visualiser.views.tree.weights import by_weight
from visualiser.views.tree.wording import (
    goes_by_weight,
)


def stage(moment: Moment) -> Plot:
    state: TreeState = moment.state
    plane, data, step, node = moment.plane, moment.data, moment.step, node_of(moment)
    arrays = state.shape[0]
    regions = data.remember(f"regions {plane.axes}", arrays, lambda: regions_of([arrays], plane))
    mine = own_cut(moment)
    cut = mine or (step.cut if isinstance(step, Trial | Divided) else None)

    marks = predictions(moment, state, regions) if plane.axes else []
    marks += gutter_lines(plane)
    made = np.flatnonzero(state.shape[1] & regions.in_slice)
    made = made[made != node]
    is_curve = plane.is_flat and data.task == "regression"
    stroke = Stroke(MUTED if is_curve else INK, 1 if is_curve else 2, label=msg("split made"))
    marks.append(Segments(regions.cuts(made), stroke))
    concerned = None
    if node is not None:
        search = search_of(moment)
        concerned = search.holds if search else state.holds(node)
        boxes = regions.boxes(np.array([node]))[0]
        if not cut or cut.feature not in plane.axes:
            marks += outline(moment, boxes)
        marks += side_marks(moment, boxes, cut) if cut else []
    marks += [] if isinstance(step, Trial) else mistakes(moment, state)
    if isinstance(criterion := state.splitter.criterion, WeightedGini):
        marks += by_weight(moment, criterion.weights, concerned)
    else:
        marks += by_truth(moment, concerned)

    offers, hint = [], None
    if cut and node is not None and cut.feature in plane.axes:
        marks += in_gutters(moment, boxes, cut)
        marks += cut_marks(moment, regions.edges[node], cut, mine is not None)
        hint = msg("Drag the threshold to try one of your own.")
    elif cut:
        axes = (plane.axes[0] if plane.axes else int(cut.feature == 0), cut.feature)
        hint = msg("This cut is on a feature that isn't on the axes.")
        show = moment.scene.with_look(stage="features", axes=axes, limits=None)
        offers.append(Offer(msg("Show {feature}", feature=data.features[cut.feature]), show))
    if mine:
        offers.append(Offer(msg("Remove my threshold"), moment.scene.with_look(attempt=())))
    room = min(len(data.classes) or 3, 10) + 5 + 2 * bool(data.test_rows)
    room += bool(plane.x.gutter or plane.y.gutter) + goes_by_weight(state)
    plot = moment.plot(marks, legend_room=room, hint=hint, offers=offers)
    return replace(plot, y=tall_enough(moment, plot.y))


def predictions(moment: Moment, state: TreeState, regions: Regions) -> list[Mark]:
    data, leaves = state.data, state.leaves
    leaves = leaves[regions.in_slice[leaves]]
    made = np.flatnonzero(state.shape[1] & regions.in_slice)
    across, up = regions.thresholds_of(made)
    if moment.plane.is_flat and data.task == "regression":
        places = between(across)
        places[places <= regions.gutter_edges[0]] = np.nan
        heights = state.predict(places[:, None])
        return [step_function(across, heights, Stroke(INK, 3, label=msg("prediction")))]
    is_amount = data.task == "regression"
    inks = RAMP if is_amount else range(data.class_count)
    own: Ints = shades(state.answers[leaves], data) if is_amount else state.answers[leaves]

    def shade(xs: Floats, ys: Floats) -> Shading:
        which = regions.sum_on_grid(leaves, own.astype(np.float64), xs, ys)
        return Shading(inks, which.astype(np.intp), 0.7)

    return [Field(shade, (across, up), explained=[Wash(MUTED, label=msg("predicted"))])]
