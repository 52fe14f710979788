import math

import numpy as np
import pytest

from algorithms.core.messages import InputError, msg
from algorithms.core.preparation import Preparation, prepare
from algorithms.core.table import MAX_COLUMNS, Column, Table
from visualiser.data.made import with_made_column

GAP = math.nan


def table(**columns):
    return Table(tuple(Column(name, np.array(values)) for name, values in columns.items()))


@pytest.mark.parametrize(
    ("kind", "names", "name", "values"),
    [
        ("ratio", "ab", "a / b", [0.75, -0.5]),
        ("product", "ab", "a × b", [12, -2]),
        ("squares", "ab", "a² + b²", [25, 5]),
        ("log", "a", "log(a)", [1.0986122886681098, 0]),
    ],
)
def test_each_recipe_adds_a_named_column_and_no_note(kind, names, name, values):
    made = with_made_column(table(a=[3, 1], b=[4, -2]), kind, list(names))
    assert (made.names, made.notes) == (["a", "b", name], ())
    assert made.column(name).values.tolist() == pytest.approx(values)


@pytest.mark.parametrize(
    ("kind", "columns"),
    [
        ("ratio", {"a": [1, 0, GAP, 1], "b": [0, 0, 1, 1]}),
        ("log", {"a": [0, -1, GAP, 1]}),
        ("product", {"a": [1e300, -1e60, 1, 1], "b": [1e300, 1e60, GAP, 1]}),
    ],
)
def test_undefined_cells_are_gaps_and_the_note_counts_only_the_new_ones(kind, columns):
    made = with_made_column(table(**columns), kind, list(columns))
    assert "in 2 rows" in str(made.notes[-1])
    assert prepare(made, Preparation(features=(made.names[-1],))).rows_left_out == 3


def test_names_stay_unique_and_unambiguous():
    made = table(**{"{0}": [1.0], "b": [2.0]})
    for names in (["{0}", "b"], ["{0}", "b"], ["b", "{0} / b"]):
        made = with_made_column(made, "ratio", names)
    assert made.names[2:] == ["{0} / b", "{0} / b (2)", "b / ({0} / b)"]


def test_the_table_keeps_its_target_and_its_notes():
    before = Table(table(a=[1.0], y=[2.0]).columns, "y", "regression", (msg("Read so."),))
    made = with_made_column(before, "log", ["a"])
    assert (made.target, made.task, made.notes) == ("y", "regression", before.notes)


@pytest.mark.parametrize(
    ("kind", "names", "cause"),
    [
        ("log", ["word"], '"word" holds text'),
        ("ratio", ["a", "odd"], "A stray word"),
        ("log", ["aa"], 'Did you mean "a"'),
        ("ratio", ["a"], "choose 2 columns"),
        ("logg", ["a"], 'Did you mean "log"'),
    ],
)
def test_what_cannot_be_made_is_refused_by_its_cause(kind, names, cause):
    odd = Column("odd", np.ones(1), doubt=msg("A stray word."))
    given = Table((Column("a", np.ones(1)), Column.of_text("word", ["x"]), odd))
    with pytest.raises(InputError, match=cause):
        with_made_column(given, kind, names)


def test_a_table_cannot_grow_past_the_limit():
    full = table(**{f"c{index}": [1.0] for index in range(MAX_COLUMNS)})
    with pytest.raises(InputError, match="limit"):
        with_made_column(full, "log", ["c0"])
