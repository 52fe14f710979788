"""The recommender: the items to tick, their angles to your profile, and their growing plays."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.messages import msg, number, percent
from algorithms.recommending.liked import LIKED, item_of
from algorithms.recommending.state import RecommenderState, content_columns
from algorithms.recommending.steps import Compared, FedBack, ItemCompared, Profiled
from visualiser.figures.figure import Axis, Cell, Figure, Grid, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Curve,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Spots,
    Stroke,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.shared.charts import bars, highest, spot
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.rows import dots, is_crowd, now, rings
from visualiser.views.shared.view import Companion, Moment, View

TICKED = Marker(0, "square", label=msg("you like it"))
UNTICKED = Marker(MUTED, "square", "hollow", label=msg("not ticked"))
LISTED = Marker(2, "diamond", label=msg("on your list"))
OTHER = Marker(MUTED, size=0.7, label=msg("other item"))
NOW = Wash(ACCENT, 0.2, msg("this step"))
PROFILE = Stroke(INK, 3, label=msg("your profile"))
# With more features than this, the results come before them, or they would be out of sight.
FEW_FEATURES = 5
MOST_BARS, MOST_COLUMNS = 15, 100


def _kinds(state: RecommenderState) -> Ints:
    """Each item's place in (OTHER, TICKED, LISTED)."""
    kinds = 2 * (state.ranks > 0)
    kinds[state.liked] = 1
    return kinds


def _in_focus(moment: Moment) -> int | None:
    step = moment.step
    if isinstance(step, ItemCompared):
        return step.row
    return step.closest if isinstance(step, Compared) else None


def _is_table(moment: Moment) -> bool:
    return bool(moment.data.row_names) and moment.scene.look.stage == "features"


def stage(moment: Moment) -> Figure:
    """Items with names are a table. Rows without are points, and are ticked beside the stage."""
    if _is_table(moment):
        legend = [Key([TICKED, UNTICKED, LISTED, NOW])]
        return Grid([items(moment)], legend=legend, hint=msg("Click an item to tick it."))
    state: RecommenderState = moment.state
    marks = dots(moment, [OTHER, TICKED, LISTED], _kinds(state))
    if is_crowd(moment.data):  # whose dots are too small to be found
        marks += [
            rings(moment, state.liked, TICKED),
            rings(moment, np.flatnonzero(state.ranks), LISTED),
        ]
    if state.profile is not None:
        point = np.zeros(len(moment.data.features))
        point[content_columns(moment.data)] = state.profile
        ends = moment.plane.project(np.array([0 * point, point]))
        tip = Marker(INK, "plus", label=PROFILE.label)
        marks += [
            Segments(ends.reshape(1, 4), replace(PROFILE, label=None)),
            Points.at(ends[1:], [tip]),
        ]
    if (row := _in_focus(moment)) is not None:
        marks.append(now(moment, [row], msg("this item")))
    return moment.plot(marks, equal=True, legend_room=5)


def _toggled(moment: Moment, row: int) -> Scene:
    rows = sorted({*moment.state.liked.tolist()} ^ {row})
    return moment.scene.with_parameter(LIKED.name, [item_of(moment.data, own) for own in rows])


def items(moment: Moment) -> Sheet:
    state: RecommenderState = moment.state
    data, step, ranks = moment.data, moment.step, state.ranks
    features = [data.features[column] for column in content_columns(data)]
    scores = state.scores if state.recommended is not None else None

    def arranged(name: Cell, content: Sequence[Cell], results: Sequence[Cell]) -> list[Cell]:
        is_narrow = _is_table(moment) and len(features) <= FEW_FEATURES
        return [name, *content, *results] if is_narrow else [name, *results, *content]

    def cell(values: Floats | None, row: int, is_new: bool, form: str = "{:.2f}") -> Cell:
        if values is None or row >= len(values):
            return Cell("")
        return Cell(form.format(values[row]).replace("-", "−"), wash=NOW if is_new else None)

    def line(row: int) -> list[Cell]:
        is_liked, rank = row in state.liked, int(ranks[row])
        is_averaged = isinstance(step, Profiled) and is_liked
        is_compared = isinstance(step, Compared) or getattr(step, "row", None) == row
        is_played = isinstance(step, FedBack) and state.gained is not None and state.gained[row] > 0
        is_new = rank > 0 and (
            row in step.newcomers if isinstance(step, FedBack) else not state.rounds
        )
        content = [
            Cell(number(value), INK if value else MUTED, wash=NOW if is_averaged else None)
            for value in state.items[row].tolist()
        ]
        results = [
            cell(state.likeness, row, is_compared),
            Cell(number(state.plays[row]), wash=NOW if is_played else None),
            Cell("") if is_liked else cell(scores, row, not state.rounds),
            Cell(str(rank), INK, LISTED, NOW if is_new else None) if rank else Cell(""),
        ]
        name = Cell(data.name(row), INK, TICKED if is_liked else UNTICKED)
        return arranged(name, content, results)

    results = (msg("cos θ"), msg("plays"), msg("score"), msg("rank"))
    headers = arranged(
        Cell(msg("item"), MUTED),
        [Cell(name, MUTED) for name in features],
        [Cell(name, MUTED) for name in results],
    )
    return Sheet(
        headers,
        len(state.items),
        line,
        step.row if isinstance(step, ItemCompared) else None,
        lambda row: np.array([row]),
        lambda row: [row],
        is_compact=len(state.items) <= 20 and len(features) <= FEW_FEATURES,
        clicked=lambda row: _toggled(moment, row),
        hint=msg("Click an item to tick it."),
    )


def profile(moment: Moment) -> Figure:
    state: RecommenderState = moment.state
    if state.profile is None:
        return Prose(
            [
                msg("A content-based recommender looks only at what items are like."),
                msg("It sums up the ones that you like in a profile, and looks for more like it."),
            ]
        )
    shown = np.sort(np.argsort(-np.abs(state.profile), kind="stable")[:MOST_BARS])
    names = [moment.data.features[content_columns(moment.data)[k]] for k in shown]
    values, ink = state.profile[shown], ACCENT if isinstance(moment.step, Profiled) else MUTED
    low, high = min(values.min(), 0), max(values.max(), state.items.max(), 0)
    axis = Axis(msg("your profile"), low, high + 0.15 * (high - low) or 1)
    return bars(names, values.tolist(), [ink] * len(names), axis)


def angles(moment: Moment) -> Plot:
    """Each item at its true angle to the profile, whatever the number of features."""
    state: RecommenderState = moment.state
    cosines = state.likeness
    assert cosines is not None
    sines = np.sqrt(1 - cosines**2)
    left = -1.0 if state.items.min() < 0 else 0.0
    turn = np.linspace(0, np.arccos(left), 60)
    marks: list[Mark] = [
        Curve(np.cos(turn), np.sin(turn), Stroke(FAINT, 1)),
        Segments(np.array([[0.0, 0, 1, 0]]), PROFILE),
    ]
    if (row := _in_focus(moment)) is not None:
        x, y = cosines[row], sines[row]
        marks += [
            Segments(np.array([[0, 0, x, y]]), Stroke(ACCENT, 2.5), key="item"),
            Segments(np.array([[x, y, x, 0]]), Stroke(ACCENT, 1.5, dashed=True), key="cosine"),
            Label(x, y, moment.data.name(row), ACCENT, (1, 1)),
        ]
    kinds = _kinds(state)[: len(cosines)]
    marks.append(Points(cosines, sines, [OTHER, TICKED, LISTED], kinds, rows=True))
    ticks = [(at, number(at)) for at in (left, (left + 1) / 2, 1.0)]
    x = Axis(msg("cosine of the angle to your profile"), left - 0.08, 1.5, ticks)
    return Plot(x, Axis(None, -0.08, 1.22, ticks=()), marks, equal=True, legend_room=4)


def plays(moment: Moment) -> Plot:
    state: RecommenderState = moment.state
    last: RecommenderState = moment.run[-1].state
    rows = np.argsort(-last.plays, kind="stable")[:MOST_COLUMNS]
    total = state.plays[rows]
    is_now = isinstance(moment.step, FedBack) and state.gained is not None
    before = total - state.gained[rows] if is_now and state.gained is not None else total
    places = np.arange(1.0, len(rows) + 1)

    def boxes(bottoms: Floats, tops: Floats) -> Floats:
        return np.column_stack([places - 0.4, bottoms, places + 0.4, tops])

    marks: list[Mark] = [
        Boxes(boxes(0 * before, before), Wash(MUTED, 0.6, msg("plays so far"))),
        Boxes(boxes(before, total)[total > before], Wash(ACCENT, 0.9, msg("this round"))),
        Label(1.4, total[0], moment.data.name(rows[0]), INK, (1, 1), "quiet", clearance=3),
        Spots(
            boxes(0 * total, total),
            lambda place: rows[place : place + 1],
            lambda row: np.flatnonzero(rows == row).tolist(),
            lambda place: moment.data.name(rows[place]),
        ),
    ]
    x = Axis(
        msg("the top {n} items, by final plays", n=len(rows)), 0.3, len(rows) + 0.7, whole=True
    )
    return Plot(x, Axis.up_to(msg("plays"), highest(last.plays), 0.2), marks, legend_room=2)


def picture(moment: Moment) -> Figure:
    state: RecommenderState = moment.state
    if state.rounds:
        return plays(moment)
    return profile(moment) if state.likeness is None else angles(moment)


def bias(moment: Moment) -> Figure:
    state: RecommenderState = moment.state
    if not state.rounds:
        if state.likeness is not None:
            return profile(moment)
        return Prose([msg("Later, an audience plays what it is recommended, round after round.")])
    shares = np.array([100 * own.share for own in state.rounds])
    rounds, last = np.arange(1.0, len(shares) + 1), moment.run.parameters["rounds"]
    side = (-1 if len(shares) > last / 2 else 1, 1)
    marks = [
        Curve(rounds, shares, Stroke(INK)),
        Points(rounds, shares, [Marker(INK, size=0.5)], among=150),
        spot(rounds[-1], shares[-1], Marker(ACCENT), "now"),
        Label(rounds[-1], shares[-1], percent(state.rounds[-1].share), ACCENT, side),
    ]
    y = Axis(msg("% to the top {n}", n=moment.run.parameters["top_n"]), 0, 118)
    return Plot(Axis.counting(msg("round of feedback"), 1, last), y, marks)


VIEW = View(
    stage,
    (
        Companion(msg("Picture"), picture, "upper"),
        WHY,
        Companion(msg("Items"), items, when=lambda moment: not _is_table(moment)),
        Companion(msg("Detail"), bias),
    ),
    upper_share=0.56,
)
