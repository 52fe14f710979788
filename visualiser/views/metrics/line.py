"""The stage: each judged row at its score, in the lane of its true class.

The threshold cuts the two lanes into four parts, which lie just as the matrix's cells do.
"""

import numpy as np

from algorithms.core.arrays import Floats, Ints
from algorithms.core.confusion import positive_class
from algorithms.core.messages import Message, msg, percent
from algorithms.validation.metrics.finer import RowCounted
from algorithms.validation.metrics.ranking import Ranking
from algorithms.validation.metrics.state import MetricsState, Phase
from algorithms.validation.metrics.steps import Called, Swept
from visualiser.figures.figure import Axis, Plot
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Boxes,
    Handle,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Style,
    Wash,
)
from visualiser.scenes.scene import Scene
from visualiser.views.metrics.cells import LETTERS, NAMES, tallies, washes
from visualiser.views.shared.charts import level
from visualiser.views.shared.rows import group_key, group_marker
from visualiser.views.shared.view import Moment

# Past this many rows, each lane is a histogram.
MOST_DOTS = 600
BINS = 40
# The negatives' lane runs from 1 to 2 and the positives' from 0 to 1. Labels take the top of each.
FLOOR, ROOM, PITCH, TOP = 0.11, 0.64, 0.085, 2.2
LEFT, RIGHT = -0.04, 1.04


def with_threshold(moment: Moment, threshold: float) -> Scene:
    return moment.scene.with_parameter("threshold", round(min(max(float(threshold), 0), 1), 3))


def threshold_handle(moment: Moment) -> Handle:
    at = moment.state.threshold
    return Handle(
        np.array([[at, -np.inf], [at, np.inf]]),
        lambda x, y: with_threshold(moment, x),
        msg("Drag the threshold left or right."),
        "x",
    )


def score_line(moment: Moment) -> Plot:
    state: MetricsState = moment.state
    is_cut = state.phase >= Phase.CALLED
    marks = [*_cells(moment), level(1, Stroke(FAINT, 1))]
    marks += _dots(moment) if len(state.rows) <= MOST_DOTS else _histograms(state)
    marks += _threshold(moment) if is_cut else []
    marks += _singled_out(moment)
    lanes = [(0.5, msg("positive")), (1.5, msg("negative"))]
    return Plot(
        Axis(msg("the model's score for {name}", name=state.positive), LEFT, RIGHT),
        Axis(msg("the truth"), 0, TOP, lanes),
        marks,
        legend_room=8,
        title=_readout(state),
        hint=msg("Drag the threshold, or click a row to ask why.") if is_cut else None,
    )


def _readout(state: MetricsState) -> Message:
    """The scores that are known so far."""
    counts = state.counts
    known = [
        msg("{name} {value}", name=name, value=percent(value))
        for phase, name, value in (
            (Phase.ACCURACY, msg("accuracy"), counts.accuracy),
            (Phase.PRECISION, msg("precision"), counts.precision),
            (Phase.RECALL, msg("recall"), counts.recall),
            (Phase.F1, msg("F1"), counts.f1),
        )
        if state.phase >= phase
    ]
    part = msg("Test rows") if state.data.test_rows else msg("Training only")
    return msg("{part}: {known}", part=part, known=known or len(state.rows))


def _cells(moment: Moment) -> list[Mark]:
    state: MetricsState = moment.state
    if state.phase < Phase.CALLED:
        return []
    if not state.counted:
        called = Wash(ACCENT, 0.1, msg("called positive"))
        return [Boxes(np.array([[state.cut, 0, np.inf, 2]]), called)]
    marks: list[Mark] = []
    tints = washes(moment)
    for cell, count in enumerate(tallies(state)):
        top, is_called = 2 - cell // 2, cell % 2
        left, right = (state.cut, RIGHT) if is_called else (LEFT, state.cut)
        if cell in tints:
            marks.append(Boxes(np.array([[left, top - 1, right, top]]), tints[cell]))
        name = NAMES[cell] if right - left > 0.42 else LETTERS[cell]
        text, ink = msg("{name}: {n}", name=name, n=count), INK if cell in tints else MUTED
        x = right if is_called else left
        marks.append(Label(x, top - 0.02, text, ink, (-1 if is_called else 1, -1), clearance=5))
    return marks


def _heights(ranking: Ranking) -> Floats:
    """Rows with like scores pile up, and a tall pile is pressed to fit its lane."""
    bins = (ranking.judged * BINS).round().astype(np.intp) * 2 + ranking.is_positive
    heights = FLOOR + ~ranking.is_positive
    for pile in (np.flatnonzero(bins == own) for own in np.unique(bins)):
        heights[pile] += np.arange(len(pile)) * min(PITCH, ROOM / len(pile))
    return np.asarray(heights)


def _places(state: MetricsState) -> Floats:
    return state.data.remember("piles", state.ranking, lambda: _heights(state.ranking))


def _dots(moment: Moment) -> list[Mark]:
    state: MetricsState = moment.state
    data, rows = state.data, np.array(state.rows)
    count, is_faded = len(data.classes), np.zeros(len(rows), dtype=bool)
    if state.counted:
        is_faded = ~np.isin(state.kinds, list(washes(moment)))
        is_faded[state.counted :] = True
    style: Style = "hollow" if data.test_rows else "solid"
    markers = [group_marker(k, own) for own in (style, "faded") for k in range(count)]
    which = data.targets[rows] + count * is_faded
    why_faded = msg("still to count") if state.counted < len(rows) else msg("left out of it")
    return [
        group_key([data.class_name(k) for k in range(count)], count),
        Key([Marker(MUTED, style="hollow", label=msg("test row"))] * bool(data.test_rows)),
        Key([Marker(MUTED, style="faded", label=why_faded)] * bool(is_faded.any())),
        Points(state.ranking.judged, _places(state), markers, which, rows),
    ]


def _histograms(state: MetricsState) -> list[Mark]:
    ranking, data, edges = state.ranking, state.data, np.linspace(0, 1, BINS + 1)

    def count() -> list[Ints]:
        lanes = (ranking.judged[ranking.is_positive == own] for own in (1, 0))
        return [np.histogram(scores, BINS, (0, 1))[0] for scores in lanes]

    inks = positive_class(data), 0 if len(data.classes) == 2 else MUTED
    marks: list[Mark] = []
    for lane, sizes in enumerate(data.remember("score bins", ranking, count)):
        tops = lane + (FLOOR + ROOM) * sizes / max(int(sizes.max()), 1)
        boxes = np.column_stack([edges[:-1] + 0.001, tops * 0 + lane, edges[1:] - 0.001, tops])
        name = state.negative if lane else state.positive
        label = msg("{name} (tallest bar: {n})", name=name, n=sizes.max())
        marks.append(Boxes(boxes[sizes > 0], Wash(inks[lane], 0.85, label)))
    return marks


def _upright(x: float, stroke: Stroke, key: str | None = None) -> Segments:
    return Segments(np.array([[x, 0, x, 2.06]]), stroke, key=key)


def _threshold(moment: Moment) -> list[Mark]:
    state: MetricsState = moment.state
    if state.is_sweeping:
        return [
            _upright(state.threshold, Stroke(MUTED, dashed=True, label=msg("your threshold"))),
            _upright(state.cut, Stroke(ACCENT, 3), "tried"),
            Label(state.cut, 2.1, msg("trying {t}", t=state.cut), ACCENT, (0, 0), "pill"),
            threshold_handle(moment),
        ]
    ink = ACCENT if isinstance(moment.step, Called) else INK
    marks: list[Mark] = [
        _upright(state.cut, Stroke(ink, 3)),
        Label(state.cut, 2.1, msg("threshold {t} ↔", t=state.cut), ink, (0, 0), "pill"),
        threshold_handle(moment),
    ]
    if state.phase == Phase.SWEPT:
        ink = ACCENT if isinstance(moment.step, Swept) else MUTED
        best = Stroke(ink, 2.5, dashed=True, label=msg("highest F{beta}", beta=state.beta))
        marks.append(_upright(state.ranking.thresholds[state.best], best))
    return marks


def _singled_out(moment: Moment) -> list[Mark]:
    state: MetricsState = moment.state
    marks: list[Mark] = []
    if isinstance(moment.step, RowCounted):
        ring = Marker(ACCENT, style="thick ring", size=1.9, label=msg("this row"))
        marks.append(_rings(state, [state.part - 1], ring))
    elif state.is_sweeping and len(state.rows) <= MOST_DOTS:
        ring = Marker(ACCENT, style="ring", size=1.9, label=msg("just taken in"))
        marks.append(
            _rings(state, np.flatnonzero(state.ranking.judged == state.cut).tolist(), ring)
        )
    if moment.selected is not None and moment.selected in state.rows:
        ring = Marker(INK, "diamond", "ring", 2.4, label=msg("asked about"))
        marks.append(_rings(state, [moment.selected - state.rows.start], ring))
    return marks


def _rings(state: MetricsState, places: list[int], marker: Marker) -> Points:
    ranking, count = state.ranking, len(state.rows)
    ys = _places(state)[places] if count <= MOST_DOTS else FLOOR + ~ranking.is_positive[places]
    return Points(ranking.judged[places], ys, [marker], among=min(count, MOST_DOTS))
