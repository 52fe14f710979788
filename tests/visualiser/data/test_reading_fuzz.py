"""However a file is damaged, it gives a table that can be saved and prepared, or a message."""

import io
import random
import re
import zipfile

import pytest

from algorithms.core.messages import InputError
from algorithms.core.preparation import Preparation, prepare
from tests.visualiser.data.test_reading_workbooks import CSV, ROWS, save
from visualiser.data.reading import ReadOptions, read_file
from visualiser.scenes import chalk
from visualiser.scenes.scene import Own, Page, Scene

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
TEXTS = [
    CSV,
    "Prices\n\nkind;price;share\n;€;%\na;1.234,5;5 %\nb;-2,5;7 %\nc;NA;\nTotal;1.232;12 %\n",
    '名前\t点数\t組\r\n"山田\n太郎"\t▲１２\tA\r\n佐藤\t1,200円\tB\r\n合計\t1188\t\r\n',
    "1 2 3\n4 5 6\n7 8 9\n",
]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"]
CELLS = [
    "",
    '"',
    "\n",
    "\r",
    ",",
    ";",
    "\t",
    " ",
    "%",
    "1e999",
    "1e308",
    "9" * 400,
    "1e5%",
    "-",
    ".",
]
CELLS += [
    "inf",
    "1,234",
    "¥",
    "\\",
    "\ufeff",
    "\0",
    "\x1a",
    "\x1d",
    "{0}",
    "sep=;\n",
    "٣",
    "²",
    "#",
]
XML = ["", "0", "-1", "A0", "ZZ9", "99", "1e999", "NaN", "4294967296", "s", "e", "d", "&#0;", "<"]


def mangled_text(draw):
    pieces = re.split(r"(\W)", draw.choice(TEXTS))
    for _ in range(draw.randint(1, 5)):
        place = draw.randrange(len(pieces) + 1)
        pieces[place : place + draw.choice([0, 1, 1, 6])] = draw.choices(CELLS + pieces, k=2)
    return mangled_bytes("".join(pieces).encode(draw.choice(ENCODINGS), "replace"), draw)


def mangled_bytes(data, draw):
    if draw.random() < 0.8:
        return data
    place = draw.randrange(len(data) + 1)
    return data[:place] + draw.choice([b"", draw.randbytes(1) + data[place + 1 :]])


def mangled_workbook(data, draw):
    """Still an archive as a rule, but with a value or a tag changed in one of its parts."""
    with zipfile.ZipFile(io.BytesIO(data)) as whole:
        parts = {name: whole.read(name).decode() for name in whole.namelist()}
    name = draw.choice([own for own in parts if re.search("sheet|content|book|Strings", own)])
    for _ in range(draw.randint(1, 3)):
        pattern, choices = draw.choice(
            [(r'(?<==")[^":]*(?=")|(?<=>)[^<]+', XML), ("<[^>]*>", [""])]
        )
        if found := list(re.finditer(pattern, parts[name])):
            start, end = draw.choice(found).span()
            parts[name] = parts[name][:start] + draw.choice(choices) + parts[name][end:]
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return mangled_bytes(file.getvalue(), draw)


def is_read(path, draw):
    header, decimal = draw.choice([None, None, True, False]), draw.choice([None, None, "comma"])
    try:
        table = read_file(path, ReadOptions(header=header, decimal=decimal))
    except InputError as refusal:
        assert path.name in str(refusal)
        return False
    assert len(table) and all(table.names) and all(map(str, table.notes))
    # Saving checks that the columns are sound.
    chalk.encode([Page(Scene("kmeans", Own(path.name, table)))], "a.chalk")
    for name in table.names:
        try:
            prepare(table, Preparation((name,), encode="onehot", scale="standard"))
        except InputError as refusal:
            assert str(refusal)
    return True


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".ods"])
def test_a_damaged_file_gives_a_sound_table_or_a_message(suffix, tmp_path):
    path, outcomes = tmp_path / f"table{suffix}", set()
    book = suffix != ".csv" and save(path, Sheet=ROWS).read_bytes()
    for seed in range(150):
        draw = random.Random(seed)
        path.write_bytes(mangled_workbook(book, draw) if book else mangled_text(draw))
        outcomes.add(is_read(path, draw))
    assert outcomes == {True, False}
