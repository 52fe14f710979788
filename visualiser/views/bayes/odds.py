"""The query's product: as bars, as a table, and as odds that each factor pushes along."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.bayes.judging import Asked, Multiplied, RestMultiplied, chance, from_log
from algorithms.bayes.state import BayesState, Working
from algorithms.core.arrays import Floats
from algorithms.core.dataset import Dataset
from algorithms.core.messages import Text, msg, percent
from visualiser.figures.figure import Axis, Cell, Figure, Plot, Prose, Sheet
from visualiser.figures.marks import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    Area,
    Boxes,
    Key,
    Label,
    Mark,
    Marker,
    Points,
    Segments,
    Stroke,
    Wash,
)
from visualiser.views.bayes.focus import class_cells, class_in_focus, feature_in_focus, is_gaussian
from visualiser.views.shared.charts import upright
from visualiser.views.shared.rows import group_key
from visualiser.views.shared.view import Moment

MOST_LINES = 13
NOW = Wash(ACCENT, 0.13, msg("this step"))


def class_bars(
    moment: Moment, shares: Floats, texts: Sequence[Text], label: Text, most: float = 1.0
) -> Plot:
    """A line for every class, and a bar for as many as have a share so far."""
    data, focus, marks = moment.data, class_in_focus(moment), list[Mark]()
    if focus is not None:
        marks.append(Boxes(np.array([[0, -focus - 0.46, np.inf, -focus + 0.46]]), Wash(ACCENT)))
    for k, (share, text) in enumerate(zip(shares, texts, strict=True)):
        marks.append(Boxes(np.array([[0, -k - 0.3, share, -k + 0.3]]), Wash(k, 1)))
        marks.append(Label(share, -k, text, INK, (1, 0), "plain" if len(texts) <= 5 else "quiet"))
    names = [(-float(k), data.class_name(k)) for k in range(data.class_count)]
    step = next(own for own in (0.0001, 0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if most <= 3 * own)
    ticks = [(k * step, percent(k * step)) for k in range(5) if k * step <= 1]
    y = Axis(None, 0.3 - data.class_count, 0.7, names)
    return Plot(Axis(label, 0, most * 1.4, ticks), y, marks, has_legend=False)


def belief_bars(moment: Moment) -> Figure:
    state: BayesState = moment.state
    if not state.counted:
        return Prose(
            [
                msg(
                    "Bayes' rule: the chance of a class, given a row, goes with its prior times "
                    "the chance of that row in the class."
                ),
                msg("The naive part: that chance is a product, with one factor for each feature."),
            ]
        )
    shares, label = state.model.priors[: state.counted], msg("prior: P(class)")
    if state.working is not None and state.used:
        shares, label = state.working.beliefs[state.used], msg("chance, on the factors so far")
    if state.is_normalised:
        label = msg("posterior: P(class | query)")
    return class_bars(moment, shares, list(map(chance, shares)), label)


def _lines_now(moment: Moment) -> range:
    """Line 0 is the prior, and line n is the nth fact."""
    step, used = moment.step, moment.state.used
    if isinstance(step, RestMultiplied):
        return range(step.first + 1, used + 1)
    return range(used, used + isinstance(step, Asked | Multiplied))


def _line_names(working: Working, data: Dataset | None = None) -> list[Text]:
    """Given the data, a fact goes by the start of its feature's name, to leave more room."""
    facts = working.case.facts
    if data is None:
        return [msg("prior"), *(fact.name for fact in facts)]
    names = (data.features[fact.feature] for fact in facts)
    return [msg("prior"), *(own if len(own) <= 11 else f"{own[:10]}…" for own in names)]


def product(moment: Moment) -> Figure:
    state: BayesState = moment.state
    working, classes = state.working, moment.data.class_count
    if working is None:
        return _product_to_come(moment)
    names, used = _line_names(working, moment.data if is_gaussian(moment) else None), state.used

    def line(index: int) -> list[Text | Cell]:
        if index <= used:
            name = msg("× {fact}", fact=names[index]) if index else names[0]
            return [name, *map(from_log, working.factors[index])]
        if index == used + 1:
            washed = Wash(MUTED, 0.12)
            texts: list[Text] = [msg("= score"), *map(from_log, working.scores[used])]
            return [Cell(text, wash=washed) for text in texts]
        shares = [
            Cell(chance(own), wash=Wash(k, 0.5 * round(own, 1)))
            for k, own in enumerate(working.beliefs[-1].tolist())
        ]
        return [msg("posterior"), *shares]

    length = used + 2 + state.is_normalised
    current = length - 1 if state.is_normalised else used
    headers = class_cells(moment)
    if classes > 2:
        headers = [Cell("", marker=own.marker) for own in headers]
    return Sheet(("", *headers), length, line, current)


def _product_to_come(moment: Moment) -> Figure:
    state: BayesState = moment.state
    data, priors = moment.data, state.model.priors

    def line(index: int) -> list[Text | Cell]:
        if index == 0:
            known = [from_log(math.log(own)) for own in priors[: state.counted]]
            return [msg("prior"), *known, *[Cell("?", FAINT)] * (len(priors) - len(known))]
        learnt = state.classes_learnt(index - 1)
        cells = [Cell("✓", MUTED) if k < learnt else Cell("?", FAINT) for k in range(len(priors))]
        return [msg("× {fact}", fact=data.features[index - 1]), *cells]

    headers = [
        Cell("" if len(priors) > 2 else own.text, marker=own.marker) for own in class_cells(moment)
    ]
    feature, title = feature_in_focus(moment), msg("The factors learnt so far")
    current = None if feature is None else feature + 1
    return Sheet(("", *headers), len(data.features) + 1, line, current, title=title)


def chart(moment: Moment) -> Figure:
    """A line for the prior and for each fact. Its axes are those of the finished product."""
    state: BayesState = moment.state
    data, working = moment.data, state.working
    if working is None:
        return Prose([msg("The odds appear once the model is learnt and has a query to classify.")])
    is_stage = not is_gaussian(moment)
    names = _line_names(working, None if is_stage else data)
    first = max(0, state.used + 1 - MOST_LINES)
    lines = range(first, min(len(names), first + MOST_LINES))
    done, now = range(first, state.used + 1), _lines_now(moment)
    marks: list[Mark] = []
    if len(now):
        edges = [-np.inf, -now[-1] - 0.48, np.inf, -now[0] + 0.48]
        marks.append(Boxes(np.array([edges]), NOW))
    x, drawn = (
        _arrows(moment, working, done) if data.class_count == 2 else _stacks(moment, working, done)
    )
    ticks = [(-float(line), names[line]) for line in lines]
    y = Axis(None, -first - max(len(lines), 5 * is_stage) + 0.4, 0.6 - first, ticks)
    skipped = msg("No column, so skipped: {words}", words=working.case.ignored[:12])
    title = skipped if working.case.ignored else msg("The query, one factor at a time")
    if not is_stage:
        return Plot(x, y, [*marks, *drawn], has_legend=data.class_count > 2)
    return Plot(x, y, [*marks, *drawn], legend_room=min(data.class_count, 10) + 3, title=title)


def _ratio(log: float) -> str:
    """Odds, with the first class on the left."""
    if abs(log) < 0.005:
        return "1 : 1"
    return f"{from_log(-log)} : 1" if log < 0 else f"1 : {from_log(log)}"


def _arrows(moment: Moment, working: Working, done: range) -> tuple[Axis, list[Mark]]:
    """On a log scale, a factor is an arrow of the same length wherever it starts."""
    names = [moment.data.class_name(k) for k in (0, 1)]
    odds = working.scores[:, 1] - working.scores[:, 0]
    reach = max(float(np.abs(odds).max()) * 1.35, math.log(14))
    marks: list[Mark] = [upright(0, Stroke(FAINT, 1.5, dashed=True, label=msg("even odds")))]
    marks.append(Key([Wash(k, 1, msg("towards {name}", name=names[k])) for k in (0, 1)]))
    for line in done:
        start, end = odds[line - 1] if line else 0.0, odds[line]
        way = 1 if end >= start else -1
        neck = end - way * min(abs(end - start), reach * 0.045)
        outline = [(start, 0.17), (neck, 0.17), (neck, 0.33), (end, 0)]
        corners = np.array([*outline, *[(x, -y) for x, y in outline[::-1]]]) - (0, line)
        marks.append(Area(corners, Wash(int(way > 0), 1)))
        if line:
            marks.append(Segments(np.array([[start, 1 - line, start, -line]]), Stroke(MUTED, 1)))
        times = msg("× {times}", times=from_log(abs(end - start)))
        marks.append(Label(start, -line, times, MUTED, (-way, 0), "quiet"))
    end, way = (
        odds[done[-1]],
        1 if odds[done[-1]] >= (odds[done[-1] - 1] if done[-1] else 0) else -1,
    )
    here = Marker(ACCENT, size=0.9, label=msg("the odds so far"))
    marks.append(Points.at(np.array([[end, -done[-1]]]), [here], key="odds"))
    marks.append(Label(end, -done[-1], _ratio(end), ACCENT, (way, 0), "pill"))
    step = math.log(10) * max(1, math.ceil(reach / math.log(10) / 3.5))
    ticks = [(k * step, _ratio(k * step)) for k in range(-3, 4)]
    label = msg("odds of {first} : {second} (log scale)", first=names[0], second=names[1])
    return Axis(label, -reach, reach, ticks), marks


def _stacks(moment: Moment, working: Working, done: range) -> tuple[Axis, list[Mark]]:
    data = moment.data
    names = [data.class_name(k) for k in range(data.class_count)]
    shares, ys = working.beliefs[done], -np.array(done, dtype=np.float64)
    rights, marks = shares.cumsum(axis=1), list[Mark]([group_key(names, len(names))])
    for k in range(data.class_count):
        edges = np.column_stack([rights[:, k] - shares[:, k], ys - 0.3, rights[:, k], ys + 0.3])
        marks.append(Boxes(edges, Wash(k, 1)))
    ticks = [(share, percent(share)) for share in (0, 0.5, 1)]
    return Axis(msg("chance of each class"), -0.02, 1.02, ticks), marks
