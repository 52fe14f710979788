"""A file or a paste on its way in: reads it, and offers the choices of how."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import InputError, msg
from algorithms.core.table import Table
from visualiser.data.reading import ReadOptions, read_file, read_text, sheet_names
from visualiser.panels.fields import Picker
from visualiser.panels.widgets import row
from visualiser.playback.background import Background, Job, at_once
from visualiser.theme import Skin


class TableSource(QWidget):
    # A table, or the `InputError` that reading ended in.
    read = Signal(object)

    def __init__(self, source: Path | str, skin: Skin, background: Background) -> None:
        """A string is the pasted text itself."""
        super().__init__()
        self._source, self._background = source, background
        self.name = source.name if isinstance(source, Path) else str(msg("Pasted table"))
        automatic = msg("automatic")
        self.sheet = Picker(msg("Sheet"), {}, skin)
        self.decimal = Picker(
            msg("Decimal mark"), {None: automatic, "point": "1.5", "comma": "1,5"}, skin
        )
        self.header = Picker(
            msg("First row"), {None: automatic, True: msg("names"), False: msg("data")}, skin
        )
        self.setLayout(row(self.sheet, self.decimal, self.header))
        self.sheet.hide()
        for picker in (self.sheet, self.decimal, self.header):
            picker.changed.connect(self.start)

    def start(self) -> None:
        options = ReadOptions(self.sheet.value, self.decimal.value, self.header.value)
        self._background.start(
            "table", Job(at_once(lambda: self._read(options)), self._done), first=True
        )

    def _read(self, options: ReadOptions) -> tuple[list[str], Table | InputError]:
        sheets: list[str] = []
        try:
            if isinstance(self._source, str):
                return sheets, read_text(self._source, self.name, options)
            sheets = sheet_names(self._source)
            return sheets, read_file(self._source, options)
        except InputError as error:
            return sheets, error

    def _done(self, answer: tuple[list[str], Table | InputError]) -> None:
        sheets, table = answer
        if len(sheets) > 1:
            self.sheet.offer(
                {None: msg("automatic"), **{name: name for name in sheets}}, self.sheet.value
            )
            self.sheet.show()
        self.read.emit(table)
