"""The size of a workbook, measured before calamine opens it.

calamine holds every cell of the rectangle around a sheet's values. A tiny file with one value in a
far corner would make it ask for more memory than there is, which ends the process.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from algorithms.core.messages import InputError, msg
from algorithms.core.table import MAX_CELLS
from visualiser.data.reading.grid import Source

MAX_UNPACKED_BYTES = 500_000_000
_CHUNK = 1 << 20
_XLSX_BOOK, _ODS_CONTENT = "xl/workbook.xml", "content.xml"
# A cell that closes itself has a format but no value, and takes no room.
_XLSX_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)([0-9]+)["'][^<>]*+(?<!/)>""")


def check_workbook(path: Path) -> None:
    with ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large(path)
        # The checksums also prove that the sizes above are true.
        if archive.testzip():
            raise ValueError("wrong checksum")
        # calamine loads every sheet of an .ods file at once, and those of an .xlsx on demand.
        if _ODS_CONTENT in archive.namelist():
            _OdsExtent(path).check(archive)


def check_sheet(path: Path, source: Source) -> None:
    with ZipFile(path) as archive:
        if _XLSX_BOOK not in archive.namelist():
            return
        rows, columns = 0, 0
        for chunk in _chunks(archive, _xlsx_member(archive, source.sheet)):
            if cells := _XLSX_CELL.findall(chunk):
                letters, numbers = zip(*cells, strict=True)
                rows = max(rows, *map(int, set(numbers)))
                columns = max(columns, *map(_column_number, set(letters)))
                _check_span(source, rows, columns)


def _too_large(path: Path) -> InputError:
    return InputError(
        msg(
            "{file} unpacks to more than the limit of {limit} MB. Save the sheet that you need as "
            "CSV, or make it smaller: --sample draws from a table within the limits.",
            file=path.name,
            limit=MAX_UNPACKED_BYTES // 10**6,
        )
    )


def _check_span(source: Source, rows: int, columns: int, elsewhere: int = 0) -> None:
    if rows * columns + elsewhere > MAX_CELLS:
        raise InputError(
            msg(
                "{file} has values as far as row {row} and column {column}, and the limit is "
                "{limit} cells. Delete stray cells far from the table, or copy the table into a "
                "new file.",
                file=source.name,
                row=rows,
                column=columns,
                limit=MAX_CELLS,
            )
        )


def _xlsx_member(archive: ZipFile, name: str | None) -> str:
    sheets = ElementTree.fromstring(archive.read(_XLSX_BOOK)).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    wanted = "xl/" + target.lstrip("/").removeprefix("xl/").lower()
    return next(member for member in archive.namelist() if member.lower() == wanted)


def _chunks(archive: ZipFile, member: str) -> Iterator[bytes]:
    """Pieces of an XML file, cut between tags."""
    with archive.open(member) as file:
        rest = b""
        while chunk := file.read(_CHUNK):
            whole, bracket, rest = (rest + chunk).rpartition(b">")
            yield whole + bracket
            if len(rest) > _CHUNK:
                raise ValueError("endless tag")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


class _OdsExtent:
    """Follows the counts with which an .ods file repeats rows, cells and spaces."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.source = Source(path.name)
        self.row = self.column = self.rows = self.columns = self.earlier = self.spaces = 0

    def check(self, archive: ZipFile) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        with archive.open(_ODS_CONTENT) as file:
            parser.ParseFile(file)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                self.rows, self.columns = self.row, max(self.columns, self.column)
                _check_span(self.source, self.rows, self.columns, self.earlier)
        elif tag == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag == "table:table":
            self.source = Source(self.path.name, attributes.get("table:name"))
            self.earlier += self.rows * self.columns
            self.row = self.rows = self.columns = 0
        elif tag == "text:s":
            self.spaces += int(attributes.get("text:c", 1))
            if self.spaces > MAX_UNPACKED_BYTES:
                raise _too_large(self.path)
