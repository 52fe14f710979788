import datetime
import zipfile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from algorithms.core.messages import InputError
from visualiser.data.reading import ReadOptions, archive, read_file, read_text, sheet_names

ROWS = [
    ["名前", "x", "n", "ok", "day", "code"],
    ["a", 1.234, 3750, True, datetime.date(2024, 1, 2), 1.5],
    ["b", 5.678, None, False, datetime.date(2024, 3, 4), "p"],
    ["c", -1e-07, "12", True, None, "q"],
]
CSV = """名前,x,n,ok,day,code
a,1.234,3750,TRUE,2024-01-02,1.5
b,5.678,,FALSE,2024-03-04,p
c,-1e-07,12,TRUE,,q
"""


def ods_cell(value):
    if value is None:
        return TableCell()
    if isinstance(value, bool):
        return TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if isinstance(value, datetime.date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, str):
        cell = TableCell(valuetype="string")
        cell.addElement(P(text=value))
        return cell
    return TableCell(valuetype="float", value=value)


def save(path, **sheets):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
    else:
        book = OpenDocumentSpreadsheet()
        for name, rows in sheets.items():
            sheet = Table(name=name)
            for row in rows:
                line = TableRow()
                for value in row or [None]:
                    line.addElement(ods_cell(value))
                sheet.addElement(line)
            book.spreadsheet.addElement(sheet)
    book.save(path)
    return path


def bits(table):
    return [(c.name, c.categories, c.values.tobytes(), c.doubt) for c in table.columns]


@pytest.fixture(params=[".xlsx", ".ods"])
def path(request, tmp_path):
    return tmp_path / f"book{request.param}"


def test_a_sheet_gives_the_table_of_its_csv_file(path):
    messy = [[], [None, "Title"], [], *([None, *row] for row in ROWS), [None, "Total", 6.9, 3762]]
    assert bits(read_file(save(path, Data=messy))) == bits(read_text(CSV, "paste"))


def test_stored_numbers_owe_nothing_to_the_decimal_separator(path):
    save(path, Data=[["x", "y"], [1.234, "1,5"], [5.678, "2.000"]])
    for options in ReadOptions(), ReadOptions(decimal="comma"):
        columns = read_file(path, options).columns
        assert [column.values.tolist() for column in columns] == [[1.234, 5.678], [1.5, 2000]]


def test_the_first_sheet_with_a_table_is_read_unless_one_is_chosen(path):
    save(path, Empty=[], Cover=[["Survey"], ["By 3B"], ["Read me"]], Data=ROWS, More=[["z"], [1]])
    assert sheet_names(path) == ["Empty", "Cover", "Data", "More"]
    table = read_file(path)
    assert table.names == ROWS[0] and '"Data"' in str(table.notes[0])
    assert read_file(path, ReadOptions(sheet="More")).names == ["z"]
    with pytest.raises(InputError, match='Did you mean "More"'):
        read_file(path, ReadOptions(sheet="more"))
    with pytest.raises(InputError, match='sheet "Empty" is empty'):
        read_file(path, ReadOptions(sheet="Empty"))


def test_a_hidden_sheet_is_passed_over(tmp_path):
    path = save(tmp_path / "book.xlsx", Old=[["z"], [1], [2]], Data=ROWS)
    book = openpyxl.load_workbook(path)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    assert read_file(path).names == ROWS[0]


def test_a_doubt_names_the_sheet_and_its_own_row(path):
    save(path, Data=[[], [], ["x"], [1], [], ["l2"], [3]])
    doubt = str(read_file(path).column("x").doubt)
    assert doubt.startswith(f'{path.name}, sheet "Data", row 6, column "x": "l2" is not a number.')


def test_a_damaged_workbook_is_refused(path):
    whole = save(path, Data=ROWS).read_bytes()
    with zipfile.ZipFile(path, "w") as other:
        other.writestr("letter.txt", "Dear all")
    for content in path.read_bytes(), whole[: len(whole) // 2], CSV.encode():
        path.write_bytes(content)
        for reader in read_file, sheet_names:
            with pytest.raises(InputError, match=f"{path.name} is damaged"):
                reader(path)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(path, monkeypatch):
    with zipfile.ZipFile(save(path, Data=ROWS), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("padding.xml", bytes(2_000_000))
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_file(path)


def test_a_value_in_the_far_corner_spoils_only_its_xlsx_sheet(tmp_path):
    path = save(tmp_path / "book.xlsx", Far=ROWS, Data=ROWS)
    book = openpyxl.load_workbook(path)
    book["Far"]["XFD1048576"] = 1
    book["Data"]["XFD1048576"].number_format = "0.00"
    book.save(path)
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read_file(path)
    assert len(read_file(path, ReadOptions(sheet="Data"))) == 3


def test_repeated_ods_cells_count_only_if_they_hold_a_value(tmp_path):
    def saved(**cell):
        book, sheet = OpenDocumentSpreadsheet(), Table(name="Data")
        for repeats, cells in (
            (2, ods_cell(7)),
            (1_000_000, TableCell(numbercolumnsrepeated=16_000, **cell)),
        ):
            row = TableRow(numberrowsrepeated=repeats)
            row.addElement(cells)
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)
        book.save(tmp_path / "book.ods")
        return tmp_path / "book.ods"

    assert read_file(saved()).columns[0].values.tolist() == [7, 7]
    with pytest.raises(InputError, match="column 16,000"):
        read_file(saved(valuetype="float", value=1))
