"""The training, cross-validated and test errors against α, with an α to drag."""

from dataclasses import dataclass

import numpy as np

from algorithms.core.arrays import Floats
from algorithms.core.messages import Text, msg, number
from algorithms.trees.pruning.finer import AlphaAveraged, FoldScored
from algorithms.trees.pruning.state import PruningState, error_name
from algorithms.trees.pruning.steps import Chosen, CrossValidated, Stopped
from visualiser.figures.figure import Axis, Figure, Offer, Plot, Prose
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    WRONG,
    Curve,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Stroke,
)
from visualiser.scenes.scene import END, Scene
from visualiser.views.shared.charts import highest, spot, upright
from visualiser.views.shared.view import Moment

# A curve is drawn through about this many of its α's at most.
MOST_DRAWN = 300
MOST_FOLDS_DRAWN = 10
DECADES = 6


@dataclass(frozen=True)
class Scale:
    """A log scale that has a place for 0, by adding a little to each α."""

    little: float
    end: float

    @classmethod
    def of(cls, alphas: Floats) -> Scale:
        last = float(alphas[-1]) or 1.0
        lowest = float(alphas[alphas > 0].min(initial=last))
        return cls(max(lowest, last / 10**DECADES) / 2, 1.6 * last)

    def place(self, alphas: Floats | float) -> Floats:
        return np.asarray(np.log10(1 + np.minimum(alphas, self.end) / self.little))

    def alpha_at(self, x: float) -> float:
        return float(self.little * (10 ** np.clip(x, 0, self.place(self.end)) - 1))

    @property
    def axis(self) -> Axis:
        width, first = float(self.place(self.end)), int(np.floor(np.log10(self.little)))
        values = [k * 10.0 ** (first + n) for n in range(9) for k in (1, 3)[: 1 + (width < 3)]]
        shown = [0.0, *(value for value in values if self.little <= value <= self.end)]
        ticks = [(float(self.place(value)), number(value)) for value in shown]
        return Axis(msg("α, the price of a leaf (log scale)"), -0.03 * width, 1.02 * width, ticks)


def error_chart(moment: Moment) -> Figure:
    state: PruningState = moment.state
    if state.growth is None:
        return Prose([msg("The tree has not been grown yet, so there are no errors to compare.")])
    step, growth, alphas = moment.step, state.growth, state.path.alphas
    scale, unit = Scale.of(alphas), 100 if state.data.task == "classification" else 1
    edges = np.append(scale.place(alphas), np.inf)

    def curve(errors: Floats, stroke: Stroke, first: int = 0, last: int | None = None) -> Curve:
        """Flat from each α to the next."""
        own = np.arange(len(alphas))[first:last]
        # Of the α's that would fall on one pixel, only the first and the last are drawn.
        apart = np.diff((edges[own] * MOST_DRAWN / scale.place(scale.end)).astype(np.intp)) > 0
        own = own[np.append(apart, True) | np.append(True, apart)]
        xs = np.append(edges[own], edges[own[-1] + 1]).repeat(2)[1:-1]
        return Curve(xs, errors[own].repeat(2) * unit, stroke)

    marks: list[Mark] = []
    validation, cuts = state.validation, state.pruned
    known = None if validation else cuts + 1
    marks.append(curve(growth.train_errors, Stroke(MUTED, label=msg("training")), last=known))
    if growth.test_errors is not None:
        held_out = Stroke(WRONG, dashed=True, label=msg("test"))
        marks.append(curve(growth.test_errors, held_out, last=known))

    alpha, error, mean = float(alphas[cuts]), growth.train_errors[cuts], msg("cross-validated")
    if isinstance(step, FoldScored | CrossValidated):
        folds = step.validation.errors
        done = step.fold if isinstance(step, FoldScored) else len(folds)
        faint = Stroke(FAINT, 1.5)
        marks[:0] = [curve(own, faint) for own in folds[:done][-MOST_FOLDS_DRAWN:]]
        marks.append(Key([Stroke(FAINT, 1.5, label=msg("each fold"))] * bool(done)))
        if isinstance(step, FoldScored):
            marks.append(curve(folds[done], Stroke(ACCENT, 3, label=msg("this fold"))))
            alpha, error = alphas[step.best], folds[done, step.best]
        else:
            marks.append(curve(step.validation.means, Stroke(ACCENT, 3.5, label=msg("their mean"))))
    elif validation:
        first = step.index if isinstance(step, AlphaAveraged) else 0
        marks.append(curve(validation.means, Stroke(INK, 3.5, label=mean), first))
        given = moment.run.parameters["ccp_alpha"]
        chosen = state.best_alpha if given is None else given
        alpha = step.alpha if isinstance(step, AlphaAveraged) else chosen
        error = validation.means[np.searchsorted(alphas, alpha, side="right") - 1]

    # The axis holds still, so it has room from the start for errors that are found later.
    last: PruningState = moment.run[-1].state
    tops = [growth.train_errors, growth.test_errors, last.validation and last.validation.errors]
    top = max(highest(own) for own in tops if isinstance(own, np.ndarray)) * unit
    name: Text = msg("error rate (%)") if unit == 100 else error_name(state.data)
    if not isinstance(step, CrossValidated):
        marks += _now(float(scale.place(alpha)), error * unit, alpha, scale)
    hint: Text | None = msg("A higher α leaves a smaller tree.")
    offers = []
    if validation and isinstance(step, Chosen | Stopped):
        marks.append(_handle(moment, scale, float(scale.place(alpha))))
        hint = msg("Drag α to prune more, or less.")
        if moment.run.parameters["ccp_alpha"] is not None:
            automatic = moment.scene.with_parameter("ccp_alpha", None)
            hint, offers = None, [Offer(msg("Let the folds choose α"), automatic)]
    y = Axis.up_to(name, top, 0.22)
    return Plot(scale.axis, y, marks, hint=hint, offers=offers)


def _now(x: float, y: float, alpha: float, scale: Scale) -> list[Mark]:
    side = -1 if x > scale.place(scale.end) / 2 else 1
    return [
        upright(x, Stroke(ACCENT, 1.5)),
        spot(x, y, Marker(ACCENT), "now"),
        Label(x, np.inf, msg("α = {alpha}", alpha=float(alpha)), ACCENT, (side, -1)),
    ]


def _handle(moment: Moment, scale: Scale, at: float) -> Handle:
    def drag(x: float, y: float) -> Scene:
        return moment.scene.with_parameter("ccp_alpha", float(f"{scale.alpha_at(x):.3g}"))

    path = np.array([[at, -np.inf], [at, np.inf]])
    return Handle(path, drag, msg("Drag to prune at an α of your own."), "x", END)
