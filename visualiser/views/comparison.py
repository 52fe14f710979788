"""Two runs side by side: each drawn by its own view, on linked axes and in matching colours."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from algorithms.core.messages import Message, msg, plural
from algorithms.core.step import ClusterState
from visualiser.figures.figure import Figure, Grid, Offer, Plot, Prose
from visualiser.figures.marks import INK, Handle, Marker
from visualiser.figures.recolouring import recoloured
from visualiser.playback.position import Position
from visualiser.scenes.comparison import Comparison, Paired, disagreement
from visualiser.scenes.rival import rival_of
from visualiser.scenes.scene import Scene
from visualiser.views import view_of
from visualiser.views.shared.clusters import inks_of
from visualiser.views.shared.rows import GROUPS, rings
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion, Moment, View
from visualiser.views.stage import stage_of


def positions_of(position: Position) -> list[Position]:
    """In each of the two runs."""
    run = position.chain[0].run
    assert isinstance(run, Comparison)
    found = []
    for number, side in enumerate(run.sides):
        here = Position.nearest(side, position.address[:1])
        for finer in position.chain[1:]:
            assert finer.outer is not None and isinstance(finer.outer.step, Paired)
            if not (finer.outer.step.moves[number] and (first := here.into())):
                break
            here = Position(first.steps, min(finer.index, len(first.steps) - 1), here)
        found.append(here)
    return found


def _sides(moment: Moment) -> list[Moment]:
    def side(scene: Scene, position: Position) -> Moment:
        own = replace(moment, scene=scene, position=position, probe=None, touched=None)
        if moment.selected is None:
            return own
        rows = np.flatnonzero(own.data.source_rows == moment.data.source_rows[moment.selected])
        return replace(own, selected=int(rows[0]) if len(rows) else None)

    scenes = moment.scene, rival_of(moment.scene)
    return list(map(side, scenes, positions_of(moment.position), strict=True))


def view_of_both(moment: Moment) -> View:
    first, second = (
        view_of(replace(moment, position=own)) for own in positions_of(moment.position)
    )
    return _view(first, second)


@lru_cache(maxsize=16)
def _view(first: View, second: View) -> View:
    """Charts are paired by their titles. Two algorithms' first charts are paired too."""
    theirs = {own.title.template: own for own in second.companions if own is not SWEEP}
    pairs = [(own, theirs.get(own.title.template)) for own in first.companions]
    if pairs[0][1] is None:
        pairs[0] = first.companions[0], second.companions[0]
    return View(_stage, [_both(own, other) for own, other in pairs if other])


@lru_cache(maxsize=256)
def _both(first: Companion, second: Companion) -> Companion:
    title = first.title
    if title.template != second.title.template:
        title = msg("{first} | {second}", first=first.title, second=second.title)
    return Companion(
        title,
        partial(_charts, (first, second)),
        "upper",
        lambda moment: any(
            own.when(side) for own, side in zip((first, second), _sides(moment), strict=True)
        ),
        lambda moment: _choices(first, second, moment),
    )


def _choices(first: Companion, second: Companion, moment: Moment) -> list[Message | str]:
    left, right = _sides(moment)
    options = list(first.choices(left)) if first.when(left) else []
    return options if second.when(right) and len(options) == len(second.choices(right)) else []


def _charts(companions: tuple[Companion, Companion], moment: Moment) -> Figure:
    nothing = Prose([msg("This run has no such chart at this step.")])
    first, second = (
        own.make(side) if own.when(side) else nothing
        for own, side in zip(companions, _sides(moment), strict=True)
    )
    assert isinstance(moment.run, Comparison)
    is_lit = moment.position.address == (moment.run.first_difference,)
    return Grid([first, _as_second(moment, second)], 2, headings=moment.run.names, is_lit=is_lit)


def _stage(moment: Moment) -> Figure:
    run, sides = moment.run, _sides(moment)
    assert isinstance(run, Comparison)
    figures = [stage_of(side) for side in sides]
    figures[1] = _as_second(moment, figures[1])
    at = run.first_difference
    is_first = moment.position.address == (at,)
    apart = np.zeros(0, dtype=np.intp)
    if is_first or moment.position.is_last:
        apart = np.flatnonzero(disagreement(sides[0].state, sides[1].state))
    if moment.data.task == "regression" and 2 * len(apart) > len(moment.data.points):
        # Two curves differ nearly everywhere, and rings would only hide them.
        apart = apart[:0]
    plots = [own for own in figures if isinstance(own, Plot) and own.is_plane]
    if len(plots) == 2:
        label = plural("{n} row treated differently", "{n} rows treated differently", len(apart))
        ring = Marker(INK, "diamond", "ring", 1.9, label=label)
        in_same_units = sides[0].data.units == sides[1].data.units
        figures = [
            replace(
                plot,
                marks=[*plot.marks, rings(side, apart, ring)],
                legend_room=min(own.legend_room for own in plots),
                equal=any(own.equal for own in plots) if in_same_units else plot.equal,
            )
            for plot, side in zip(plots, sides, strict=True)
        ]
    offers = [
        Offer(msg("First difference"), None if at is None else (at,)),
        Offer(msg("Stop comparing"), replace(moment.scene, versus={})),
    ]
    hint = _standing(run, moment.position.chain[0].index)
    if moment.hides_future:
        hint, offers = None, offers[1:]
    return Grid(
        figures, 2, headings=run.names, is_linked=True, is_lit=is_first, hint=hint, offers=offers
    )


def _standing(run: Comparison, index: int) -> Message | None:
    at = run.first_difference
    if not run.is_one_algorithm:
        return msg("These are two algorithms, so only their results are compared.")
    if at is None:
        return msg("The two runs decide alike at every step.") if run.finished else None
    if index == at:
        return msg("This is the first step at which the two decide differently.")
    return msg("So far they have decided alike.") if index < at else None


def _as_second(moment: Moment, figure: Figure) -> Figure:
    """Its marks must not glide from the first's, and its handles would change the wrong run."""
    if isinstance(figure, Plot):
        marks = [
            replace(mark, key=f"second {mark.key}") if mark.key else mark
            for mark in figure.marks
            if not isinstance(mark, Handle)
        ]
        figure = replace(figure, marks=marks)
    run = moment.run
    assert isinstance(run, Comparison)
    if not run.finished:
        return figure
    return recoloured(figure, run.data.remember("matching", run, lambda: _matching(moment, run)))


def _matching(moment: Moment, run: Comparison) -> dict[int, int]:
    """Each of the second's clusters takes the colour of the first's that it ends most like."""
    ends = [replace(moment, position=Position(side, len(side) - 1)) for side in run.sides]
    if not all(isinstance(end.state, ClusterState) for end in ends):
        return {}
    if not np.array_equal(ends[0].data.source_rows, ends[1].data.source_rows):
        return {}
    first, second = (np.append(inks_of(end), GROUPS)[end.state.labels] for end in ends)
    shared = np.zeros((GROUPS + 1, GROUPS + 1))
    np.add.at(shared, (second, first), 1)
    # Colours that share no rows stay as they are, where they can.
    shared = shared[:GROUPS, :GROUPS] + 0.5 * np.eye(GROUPS)
    inks = {}
    for _ in range(GROUPS):
        old, new = divmod(int(shared.argmax()), GROUPS)
        inks[old] = new
        shared[old] = shared[:, new] = -1
    return {old: new for old, new in inks.items() if old != new}
