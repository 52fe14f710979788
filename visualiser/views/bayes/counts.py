"""The variants that count: the rows, then their counts, and then a query to type."""

import csv
import io
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.bayes.judging import Multiplied
from algorithms.bayes.learning import FeatureStep, RestLearnt
from algorithms.bayes.likelihoods import Tally
from algorithms.bayes.query import fact
from algorithms.bayes.state import BayesState
from algorithms.core.arrays import Ints
from algorithms.core.messages import Text, msg, number, percent
from algorithms.core.table import Column
from visualiser.figures.figure import Cell, Figure, Grid, Offer, Prompt, Sheet
from visualiser.figures.marks import ACCENT, FAINT, INK, MUTED, Key, Wash
from visualiser.scenes.scene import END
from visualiser.views.bayes import odds
from visualiser.views.bayes.focus import class_cells, class_in_focus
from visualiser.views.shared.rows import group_marker
from visualiser.views.shared.view import Moment

NOW = Wash(ACCENT, 0.2, msg("this step"))
_CELLS = {
    "multinomial": msg(
        "Uses of the word, of all the words counted in the class → its chance, with α"
    ),
    "bernoulli": msg("Rows with the word, of the rows of the class → its chance, with α"),
    "categorical": msg("Rows with the category, of the rows of the class → its chance, with α"),
}


def stage(moment: Moment) -> Figure:
    state: BayesState = moment.state
    if state.working is not None:
        return replace(odds.chart(moment), prompt=_prompt(moment))
    label = msg("Type a row of my own") if moment.data.categories else msg("Type a message")
    offers = [Offer(label, END)]
    if not state.learnt:
        return replace(_rows(moment), offers=offers)
    key = Key([Wash(MUTED, 0.3, msg("stronger is likelier")), NOW])
    return Grid([table(moment)], legend=[key], title=_CELLS[state.model.variant], offers=offers)


def _prompt(moment: Moment) -> Prompt:
    data, text = moment.data, moment.run.parameters["query"]
    label = msg("Type a message. The model knows: {words}", words=data.features[:12])
    if data.categories:
        label = msg("Type, with commas between: {names}", names=data.features[:12])
    if not isinstance(text, str):
        facts, written = moment.state.working.case.facts, io.StringIO()
        if data.categories and all(own.value >= 0 for own in facts):
            csv.writer(written).writerow(data.category(k, int(value)) for k, value, _ in facts)
        text = written.getvalue().strip()
    return Prompt(label, text, partial(moment.scene.with_parameter, "query"))


def _wording(moment: Moment) -> list[Column]:
    """A text column that the counts stand beside, such as the messages themselves."""
    used = (*moment.data.features, moment.data.target)
    texts = [own for own in moment.table.columns if own.is_text and own.name not in used]
    return [] if moment.data.categories else texts[:1]


def _rows(moment: Moment) -> Sheet:
    """The training rows. Once the classes are counted, each class's stand together."""
    data, wording, group = moment.data, _wording(moment), class_in_focus(moment)
    by = data.y if moment.state.counted else data.source_rows[: data.train_rows]
    order = data.remember(
        "row order", bool(moment.state.counted), lambda: np.argsort(by, kind="stable")
    )

    def line(index: int) -> list[Text | Cell]:
        row = int(order[index])
        own, wash = int(data.y[row]), None
        if moment.state.counted and group in (None, own):
            wash = Wash(own, 0.25) if group is None else NOW
        cells: list[Text | Cell] = [Cell(data.class_name(own), INK, group_marker(own), wash)]
        for column in wording:
            code = column.values[data.source_rows[row]]
            cells.append("" if np.isnan(code) else str(column.categories[int(code)]))
        return cells + [
            Cell(data.written(k, row), INK if data.categories or value else FAINT)
            for k, value in enumerate(data.X[row])
        ]

    return Sheet(
        (data.target, *(column.name for column in wording), *data.features),
        len(order),
        line,
        rows=lambda index: order[index : index + 1],
        holding=lambda row: np.flatnonzero(order == row).tolist(),
        word_columns=1 + len(wording) + len(data.categories),
        is_compact=len(order) <= 24 and len(data.features) <= 12,
    )


def table(moment: Moment) -> Sheet:
    """A line for each word or category, and a column for each class."""
    state: BayesState = moment.state
    data, step, variant = moment.data, moment.step, state.model.variant
    widths = [len(names) for names in data.categories] or [1] * len(data.features)
    starts = np.cumsum([0, *widths])

    def place(index: int) -> tuple[int, int]:
        feature = int(np.searchsorted(starts, index, side="right")) - 1
        return feature, index - int(starts[feature])

    current = None
    if isinstance(step, FeatureStep):
        current = int(starts[step.feature]) + step.outcome
    elif isinstance(step, Multiplied) and step.fact.value >= 0:
        current = int(starts[step.feature] + step.fact.value * bool(data.categories))

    def line(index: int) -> list[Text | Cell]:
        feature, outcome = place(index)
        is_now = isinstance(step, FeatureStep) and feature == step.feature
        is_now |= index == current or (isinstance(step, RestLearnt) and feature >= step.first)
        name = fact(data, variant, feature, outcome if data.categories else 1).name
        learnt = state.classes_learnt(feature)
        cells: list[Text | Cell] = [
            Cell(name, INK if learnt else MUTED, wash=NOW if is_now else None)
        ]
        for group in range(learnt):
            cells.append(_cell(moment, _tally(moment, feature), group, outcome))
        return cells + [Cell("?", FAINT)] * (data.class_count - learnt)

    def rows(index: int) -> Ints:
        feature, outcome = place(index)
        values = data.X[:, feature]
        return np.flatnonzero(values == outcome if data.categories else values > 0)

    return Sheet(("", *class_cells(moment)), int(starts[-1]), line, current, rows, lambda row: [])


def _tally(moment: Moment, feature: int) -> Tally:
    tally: Tally = moment.state.model.likelihoods[feature]
    return tally


def _cell(moment: Moment, tally: Tally, group: int, outcome: int) -> Cell:
    share = tally.chances[group, outcome]
    values = {"n": tally.counts[group, outcome], "total": tally.totals[group], "p": number(share)}
    text = msg("{n} of {total} → {p}", **values)
    return Cell(text, wash=Wash(group, round(0.5 * float(np.sqrt(share)), 2)))


def chance_bars(moment: Moment) -> Figure:
    step, state = moment.step, moment.state
    assert isinstance(step, FeatureStep)
    data, shares = moment.data, _tally(moment, step.feature).chances[:, step.outcome]
    name = fact(
        data, state.model.variant, step.feature, step.outcome if data.categories else 1
    ).name
    known = shares[: state.classes_learnt(step.feature)]
    label = msg("chance of {fact}, given the class", fact=name)
    return odds.class_bars(moment, known, list(map(percent, known)), label, float(shares.max()))
