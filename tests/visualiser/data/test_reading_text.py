import re

import numpy as np
import pytest

from algorithms.core.messages import InputError
from algorithms.core.preparation import Preparation, prepare
from algorithms.core.table import MAX_COLUMNS, MAX_ROWS
from visualiser.data.reading import MAX_BYTES, ReadOptions, read_file, read_text, sheet_names

CLEAN = "kind,length,mass\nAdelie,39.1,3750\nGentoo,-0.25,\nAdelie,1046.5,12500\n"
EXPECTED = {
    "kind": ["Adelie", "Gentoo", "Adelie"],
    "length": [39.1, -0.25, 1046.5],
    "mass": [3750, None, 12500],
}
BODY = CLEAN.split("\n", 1)[1]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def cells(table):
    assert [column.doubt for column in table.columns] == [None] * len(table.columns)
    return {
        column.name: [
            None if np.isnan(value) else column.categories[int(value)] if column.is_text else value
            for value in column.values
        ]
        for column in table.columns
    }


def read(text, **options):
    return read_text(text, "sales.csv", ReadOptions(**options))


def notes(table):
    return " ".join(map(str, table.notes))


def test_a_clean_file_needs_no_notes():
    assert (cells(read(CLEAN)), read(CLEAN).notes) == (EXPECTED, ())


FORMS = {
    "bom": ("\ufeff" + CLEAN, ""),
    "crlf": (CLEAN.replace("\n", "\r\n"), ""),
    "cr": (CLEAN.replace("\n", "\r"), ""),
    "ctrl-z": (CLEAN + "\x1a", ""),
    "no last newline": (CLEAN.strip(), ""),
    "tabs": (CLEAN.replace(",", "\t"), ""),
    "bars": (CLEAN.replace(",", "|"), ""),
    "spaces": (CLEAN.replace(",\n", ",NA\n").replace(",", "   "), ""),
    "decimal commas": (EUROPEAN, "decimal commas"),
    "sep line": ("sep=;\r\n" + EUROPEAN, "decimal commas"),
    "thousands points": (EUROPEAN.replace("1046", "1.046").replace("3750", "3.750"), "commas"),
    "thousands commas": (CLEAN.replace("3750", '"3,750"'), ""),
    "thousands spaces": (CLEAN.replace("12500", "12\u202f500"), ""),
    "yen": (CLEAN.replace("3750", '"\\3,750"'), ""),
    "padding": (CLEAN.replace(",", " ,\u3000"), ""),
    "padded quotes": (CLEAN.replace("Gentoo", ' "Gentoo" '), ""),
    "full width": (CLEAN.replace("39.1", "３９．１").replace("-", "−"), ""),
    "triangle": (CLEAN.replace("-", "▲ "), ""),
    "blank rows": ("\n" + CLEAN.replace("\n", "\n,,\n \n"), ""),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), ""),
    "trailing separators below": ("kind,length,mass\n" + BODY.replace("\n", ",\n"), ""),
    "trailing separators above": ("kind,length,mass,,\n" + BODY, ""),
    "empty columns": (re.sub(r"(?m)^(\w+),", r",\1,,", CLEAN), ""),
    "title": ("Penguins\n" + CLEAN, "1 title line"),
    "many titles": ("a\nb\nc\nd\ne\nf\n" + CLEAN, "6 title lines"),
    "padded titles": ("Penguins,,\n2024,,\n,,\n" + CLEAN, "2 title lines"),
    "wide titles": ("Class:,3B,\nYear:,2024,\n\n" + CLEAN, "2 title lines"),
    "comment": ("# made by a, b, c\n" + CLEAN, "1 title line"),
    "title with commas": ("Birds, big, small\n" + EUROPEAN, "1 title line"),
    "units": ("kind,length,mass\n,mm,g\n" + BODY, "line 2 seems to hold units"),
    "one unit's sign": ("kind,length,mass\n,%,-\n" + BODY, "line 2 seems to hold units"),
    "no units": ("kind,length,mass\n,-,-\n" + BODY, "line 2 seems to hold units"),
    "total": (CLEAN + "Total,1085.35,16250\n", 'line 5: "Total"'),
    "japanese totals": (CLEAN + "合　計,1,2\n平均,3,4\n", 'line 6: "平均"'),
    "footnote": (CLEAN + "\nSource: a survey,,\n", "line 6"),
    "total and footnote": (CLEAN + "TOTAL:,1,2\nby me\n", 'line 5: "TOTAL:"'),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_clean_table_and_says_what_was_decided(form):
    text, note = FORMS[form]
    table = read(text)
    assert cells(table) == EXPECTED
    assert note in notes(table) if note else not table.notes


@pytest.mark.parametrize(
    ("encoding", "name", "label", "note"),
    [
        ("utf-8", "氏名", "山田 太郎", ""),
        ("utf-8-sig", "°C", "−", ""),
        ("utf-16", "氏名", "Müller", ""),
        ("cp932", "氏名", "髙橋さくら", "Shift-JIS"),
        ("cp1252", "Größe", "café", "Windows-1252"),
    ],
)
def test_each_encoding_is_read(tmp_path, encoding, name, label, note):
    path = tmp_path / "表.CSV"
    path.write_bytes(f"{name},y\n{label},1\nb,2\n".encode(encoding))
    table = read_file(path)
    assert cells(table) == {name: [label, "b"], "y": [1, 2]}
    assert note in notes(table) if note else not table.notes
    assert sheet_names(path) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", {"x1": [1, 3], "x2": [2, 4]}),
        ("1,5;2,5\n3,5;4,5\n", {"x1": [1.5, 3.5], "x2": [2.5, 4.5]}),
        ("5,,\n1,2,3\n4,5,6\n", {"x1": [5, 1, 4], "x2": [None, 2, 5], "x3": [None, 3, 6]}),
        ("a,NA\nb,1\nc,2\n", {"x1": ["a", "b", "c"], "x2": [None, 1, 2]}),
        ("a,u\nb,v\na,v\n", {"x1": ["a", "b", "a"], "x2": ["u", "v", "v"]}),
        ("p,q\na,u\nb,v\n", {"p": ["a", "b"], "q": ["u", "v"]}),
        ("town,2020,2021\nA,5,6\n", {"town": ["A"], "2020": [5], "2021": [6]}),
        ("0,1\n0.5,2.5\n", {"0": [0.5], "1": [2.5]}),
        ("0,1\n1,0\n", {"x1": [0, 1], "x2": [1, 0]}),
        (",y\n0,1.5\n1,2\n", {"x1": [0, 1], "y": [1.5, 2]}),
        (" a ,a,,a (2)\n1,2,3,4\n", {"a": [1], "a (3)": [2], "x3": [3], "a (2)": [4]}),
        ("<b>x</b>,{0},$\\frac$\n1,2,3\n", {"<b>x</b>": [1], "{0}": [2], "$\\frac$": [3]}),
        ("#,a\n1,2\n", {"#": [1], "a": [2]}),
        ("a,b\n1,\n2,\n", {"a": [1, 2], "b": [None, None]}),
        ("x\n1\n2.5\n", {"x": [1, 2.5]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("Heights\n\nx\n1\n2\n3\n", {"x": [1, 2, 3]}),
        ('who\n"Doe, J"\nAnn Lee\n', {"who": ["Doe, J", "Ann Lee"]}),
        ("a,b\nx;y,1\nz;w,2\n", {"a": ["x;y", "z;w"], "b": [1, 2]}),
        ("a\tb\nx, y\t1\nz, w\t2\n", {"a": ["x, y", "z, w"], "b": [1, 2]}),
        ('a,b\n"x\r\n""y""",1\n5" nail,2\n', {"a": ['x\n"y"', '5" nail'], "b": [1, 2]}),
        ("a,b\ntrue,2024-01-02\nFALSE,\n", {"a": ["TRUE", "FALSE"], "b": ["2024-01-02", None]}),
        ("a\n12.3%\n+.5\n5.\n007\n1E3\n", {"a": [0.123, 0.5, 5, 7, 1000]}),
        ("a,b\nNone,1\nMild,None\n-,2\n", {"a": ["None", "Mild", "-"], "b": [1, None, 2]}),
        ("a,b\nNA,1\nEU,2\n", {"a": ["NA", "EU"], "b": [1, 2]}),
        ("a,b\nNA,1\nM,2\n#N/A,3\n", {"a": [None, "M", None], "b": [1, 2, 3]}),
        ("a,b\n-,1\nM,-\n", {"a": [None, "M"], "b": [1, None]}),
        ("a,b\ne\u0301,1\n\xe9,2\n", {"a": ["é", "é"], "b": [1, 2]}),
        ("a,b\nAnn,1\nBen,2\nCy,\n", {"a": ["Ann", "Ben", "Cy"], "b": [1, 2, None]}),
    ],
)
def test_small_tables(text, expected):
    assert cells(read(text)) == expected


@pytest.mark.parametrize("gap", ["NA", "n/a", "NaN", "null", "-", "?", ".", "#DIV/0!", "欠測"])
def test_a_missing_number_is_a_gap(gap):
    assert cells(read(f"a,b\n1,2\n{gap},3\n4,5\n"))["a"] == [1, None, 4]


def test_a_total_that_is_a_category_stays_and_is_pointed_out():
    table = read("sex,n\nMen,1\nTotal,3\nMen,2\nTotal,5\n")
    assert cells(table)["n"] == [1, 3, 2, 5]
    assert 'line 3: "Total"' in notes(table)


def test_the_user_overrules_the_header():
    assert cells(read("1,2\n3,4\n", header=True)) == {"1": [3], "2": [4]}
    assert cells(read("p,q\na,u\n", header=False)) == {"x1": ["p", "a"], "x2": ["q", "u"]}
    assert "--header" in notes(read("1,2\n3,4\n"))


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)]
)
def test_an_ambiguous_number_is_doubted_until_something_settles_it(cell, point, comma):
    text = f"a;b\n7;1\n{cell};2\n"
    doubt = str(read(text).column("a").doubt)
    assert doubt.startswith(f'sales.csv, line 3, column "a": "{cell}"') and "--decimal" in doubt
    assert cells(read(text, decimal="point"))["a"] == [7, point]
    assert cells(read(text, decimal="comma"))["a"] == [7, comma]
    assert cells(read(text.replace(";2", ";2.5")))["a"] == [7, point]
    assert cells(read(text.replace(";2", ";2,5")))["a"] == [7, comma]


def test_commas_between_cells_settle_commas_within_them_with_a_note():
    table = read('a,b\n"12,345",1\n"1,234",2\n')
    assert cells(table)["a"] == [12345, 1234]
    assert '"12,345" was read as 12345' in notes(table)


@pytest.mark.parametrize("stray", ["12,5O", "inf", "1e999", "1_0", "10²", "1-2", "1,5", "1$2"])
def test_a_stray_cell_is_named_by_its_own_line_and_spoils_only_its_column(stray):
    table = read(f'Title\n\nitem,price,n\n"two\nlines",1.5,1\n\nb,"{stray}",2\nc,2.5,3\n')
    with pytest.raises(InputError) as refusal:
        prepare(table, Preparation())
    assert str(refusal.value).startswith(f'sales.csv, line 7, column "price": "{stray}"')
    assert prepare(table, Preparation(features=("n",))).points.ravel().tolist() == [1, 2, 3]


def test_the_wrong_decimal_option_does_not_turn_numbers_into_text():
    assert "--decimal" in str(read(EUROPEAN, decimal="point").column("length").doubt)


def test_what_lies_far_down_a_long_file_is_still_seen():
    table = read("a;b\n" + "1.250;1\n" * 1500 + "2,5;x\n3;4\n")
    assert table.column("a").values[[0, 1500]].tolist() == [1250, 2.5]
    assert 'line 1502, column "b"' in str(table.column("b").doubt)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"a,b\n", "no rows of data"),
        (bytes(range(256)) * 4, "not text"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells, but line 1 has 2"),
        (b"a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2 cells"),
        (b"a,b\n1,2\n3", "line 3 has 1 cell,"),
        (b"a,b\nr,1,2\ns,3,4\n", "line 2 has 3 cells"),
        (b'a,b\n1,2\n3,"x', "line 3: a quote"),
        (b'a,b\n1,"x\n2,"y"\n3,z\n', "line 2: a quote"),
        (b"a" + b",1" * MAX_COLUMNS + b"\n" + b"1," * MAX_COLUMNS + b"1", "1,001 columns"),
        (b"a\n" + b"1\n" * (MAX_ROWS + 1000), "--sample"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    path = tmp_path / "bad.csv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=rf"^bad\.csv.*{cause}"):
        read_file(path)


def test_what_is_no_table_file_is_refused(tmp_path):
    (tmp_path / "old.xls").write_text(CLEAN)
    (tmp_path / "dir.csv").mkdir()
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    causes = {"old.xls": ".xlsx", "dir.csv": "folder", "huge.csv": "1,000 MB", "no.csv": "Check"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}.*{cause}"):
            read_file(tmp_path / name)


def test_a_locked_file_is_refused(tmp_path, monkeypatch):
    def locked(path):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "open.csv").write_text(CLEAN)
    monkeypatch.setattr(type(tmp_path), "read_bytes", locked)
    with pytest.raises(InputError, match=r"open\.csv.*Permission denied.*Close it"):
        read_file(tmp_path / "open.csv")


def test_options_that_cannot_apply_are_refused():
    with pytest.raises(InputError, match="point, comma"):
        ReadOptions(decimal="dot")
    with pytest.raises(InputError, match="no sheets"):
        read(CLEAN, sheet="Data")


def test_a_total_without_a_label_is_pointed_out():
    assert "line 5 equals the sum" in notes(read("x,y\n1,2\n3,4\n5,6\n9,12\n"))
    assert not read("x,y\n1,2\n3,4\n5,6\n9,13\n").notes


def answers(*typed):
    return read("answer,x\n" + "".join(f"{own},{row}\n" for row, own in enumerate(typed)))


@pytest.mark.parametrize("slip", ["NO", "no", "Ｎｏ", "No.", "No。"])
def test_a_category_typed_another_way_is_read_as_the_usual_one(slip):
    table = answers(slip, "No", "Yes", "No")
    assert cells(table)["answer"] == ["No", "No", "Yes", "No"]
    assert f'"{slip}" was read as "No"' in notes(table)


@pytest.mark.parametrize("codes", [("m", "M"), ("AA", "Aa", "aa"), ("AaBb", "AABB")])
def test_codes_whose_capitals_may_matter_stay_apart_with_a_note(codes):
    table = answers(*codes)
    assert cells(table)["answer"] == list(codes) and "kept apart" in notes(table)


def test_many_respelt_categories_are_counted_and_not_listed():
    words = ["red", "green", "blue", "black", "white"]
    table = answers(*words, *words, *map(str.upper, words))
    assert cells(table)["answer"] == words * 3
    assert len(table.notes) == 4 and "5 categories" in notes(table)
