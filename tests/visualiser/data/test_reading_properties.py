import csv
import io
import subprocess
import sys
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.core.messages import InputError
from visualiser.data.reading import ReadOptions, read_text

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)
FINITE = st.floats(allow_nan=False, allow_infinity=False)
LABELS = st.sampled_from(["a", "b c", "x,y", "p;q", 'say "hi"', "二\n行", "{0}", "None"])
ROWS = st.lists(st.tuples(LABELS, FINITE, st.none() | FINITE), min_size=2, max_size=8)


@quick
@given(
    rows=ROWS,
    separator=st.sampled_from(",;\t"),
    decimal=st.sampled_from(["point", "comma"]),
    style=st.sampled_from(["", ",", ".17e"]),
    gap=st.sampled_from(["", "NA", "#N/A"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    titles=st.integers(0, 2),
    trailing=st.integers(0, 2),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_form_of_a_table_gives_the_same_bits(
    rows, separator, decimal, style, gap, ending, titles, trailing, quoting
):
    def written(value):
        text = gap if value is None else format(value, style)
        return text.translate(str.maketrans(".,", ",.")) if decimal == "comma" else text

    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([["A title"]] * titles + [["kind", "x", "y"] + [""] * trailing])
    writer.writerows([kind, written(x), written(y)] + [""] * trailing for kind, x, y in rows)
    kind, *numbers = read_text(file.getvalue(), "paste", ReadOptions(decimal=decimal)).columns

    assert [kind.categories[int(code)] for code in kind.values] == [row[0] for row in rows]
    expected = np.array([row[1:] for row in rows], dtype=float).T + 0.0
    assert [column.values.tobytes() for column in numbers] == [row.tobytes() for row in expected]
    assert not any(column.doubt for column in numbers)


@quick
@given(st.floats(1e-300, 1e300), st.sampled_from([-1, 0, 1]), st.sampled_from("ef"))
def test_a_number_at_or_beside_the_middle_of_two_floats_is_rounded_correctly(low, side, style):
    with localcontext(prec=1200):
        middle = (Decimal(low) + Decimal(np.nextafter(low, np.inf))) / 2
        cell = format(middle * (1 + side * Decimal("1e-40")), style)
    assert read_text(f"x\n{cell}\n", "paste").columns[0].values[0] == float(cell)


@settings(quick, max_examples=600)
@given(
    st.lists(
        st.sampled_from([*',;\t\n\n\r" 01.-e%$a#あ\xa0\u200b\x85\x1d', "NA", "Total", "1,234"])
    ),
    st.sampled_from([None, True, False]),
)
def test_any_text_gives_a_sound_table_or_a_message(pieces, header):
    try:
        table = read_text("".join(pieces), "paste", ReadOptions(header=header))
    except InputError as error:
        assert str(error).startswith("paste")
    else:
        assert len(table) > 0 and all(table.names) and len(set(table.names)) == len(table.names)
        assert {len(column.values) for column in table.columns} == {len(table)}


def test_importing_the_reader_loads_no_heavy_library():
    heavy = {"pandas", "python_calamine", "clevercsv", "charset_normalizer", "PySide6"}
    code = "import sys, visualiser.data.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3])
    assert not heavy & set(loaded.decode().split())
