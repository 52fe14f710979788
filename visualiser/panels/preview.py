"""A table's first rows, under a line that tells each column's type and chooses the features."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from algorithms.core.messages import Message, msg, number, plural
from algorithms.core.table import Column, Table
from visualiser.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
USE, KIND, GAPS, FIRST_ROW = range(4)
ROWS_SHOWN = 200


def _kind(column: Column) -> Message:
    if column.doubt:
        return msg("unclear")
    if column.is_text:
        return plural("text, {n} kind", "text, {n} kinds", len(column.categories))
    return msg("number")


class Preview(QAbstractTableModel):
    changed = Signal()

    def __init__(self, theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._theme = theme
        self.table = Table(())
        self.features: list[str] = []
        self.target: str | None = None

    def show(self, table: Table, features: list[str], target: str | None) -> None:
        self.beginResetModel()
        self.table, self.features, self.target = table, features, target
        self._gaps = [column.gaps for column in table.columns]
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return FIRST_ROW + min(len(self.table), ROWS_SHOWN)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.table.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.table.columns[section].name[:60]
        names = (msg("use"), msg("type"), msg("gaps"))
        return str(names[section] if section < FIRST_ROW else section - FIRST_ROW)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column, line = self.table.columns[index.column()], index.row()
        is_feature, is_target = column.name in self.features, column.name == self.target
        if role == Role.CheckStateRole and line == USE and not is_target:
            return Qt.CheckState.Checked if is_feature else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole:
            is_wrong = (line == KIND and column.doubt) or (
                line == GAPS and self._gaps[index.column()]
            )
            return self._theme.colour(
                "wrong" if is_wrong else "ink" if is_feature or is_target else "muted"
            )
        if role == Role.BackgroundRole and line < FIRST_ROW:
            return self._theme.colour("accent", 0.12) if is_target else self._theme.colour("panel")
        if role != Role.DisplayRole:
            return None
        if line < FIRST_ROW:
            use = msg("target") if is_target else msg("feature")
            return str((use, _kind(column), f"{self._gaps[index.column()]:,}")[line])
        if np.isnan(value := column.values[line - FIRST_ROW]):
            return "–"
        return str(column.categories[int(value)])[:60] if column.is_text else number(value, 8)

    def toggle(self, index: Index) -> None:
        name = self.table.columns[index.column()].name
        if index.row() == USE and name != self.target:
            chosen = self.features
            self.features = [own for own in chosen if own != name] + [name] * (name not in chosen)
            self.dataChanged.emit(
                self.index(0, index.column()), self.index(self.rowCount() - 1, index.column())
            )
            self.changed.emit()
