"""The theme, for Qt's own widgets."""

import re
from string import Template

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from visualiser.theme import FAMILIES, PALETTES, Theme

# Every length is in pixels at a scale of 1.
_SHEET = """
* { font-family: $families; font-size: 16px; color: $ink; }
QMainWindow, QDialog, #page { background: $paper; }
#side { background: $panel; border-right: 1px solid $rule; }
#bar { background: $paper; border-bottom: 1px solid $rule; }
#band { background: $panel; border-left: 6px solid $accent; border-bottom: 1px solid $rule; }
#strip { background: $panel; border-top: 1px solid $rule; }
#prompter { background: $paper; border-left: 1px solid $rule; }
#strip QListWidget { background: transparent; border: none; outline: none; font-size: 15px; }
#strip QListWidget::item {
    background: $paper; border: 1px solid $rule; border-radius: 7px; margin: 3px; padding: 0 8px;
}
#strip QListWidget::item:selected { background: $ink; border-color: $ink; color: $paper; }
QScrollArea, #clear { background: transparent; border: none; }
QLabel#heading { font-size: 16px; font-weight: 600; }
QLabel#name { font-size: 22px; font-weight: 600; }
QLabel#banner { font-size: 38px; font-weight: 600; }
QLabel#quiet { color: $muted; font-size: 15px; }
QLabel#wrong { color: $wrong; }
QLabel:disabled, QLineEdit:disabled, QCheckBox:disabled { color: $muted; }
#note, #news { background: $paper; border: 2px solid $wrong; border-radius: 8px; }
#news { border-color: $right; }
QPushButton, QComboBox {
    background: $paper; border: 1px solid $rule; border-radius: 7px; padding: 7px 13px;
    font-weight: 500; outline: none;
}
QPushButton:hover, QComboBox:hover { border-color: $faint; }
QPushButton:focus, QComboBox:focus, QLineEdit:focus { border-color: $accent; }
QPushButton:pressed { background: $rule; }
QPushButton:checked, QPushButton#main { background: $ink; border-color: $ink; color: $paper; }
QPushButton:disabled, QPushButton#main:disabled, QComboBox:disabled {
    color: $faint; background: transparent; border-color: $rule;
}
QPushButton::menu-indicator { width: 0; image: none; }
QPushButton#small, QPushButton#choice { font-size: 15px; padding: 4px 9px; }
/* A Japanese font asks for taller lines than it fills, and the side panel has no room to spare. */
QPushButton#choice { padding: 6px 7px; max-height: 19px; }
QLabel#line, #side QLabel#heading { max-height: 20px; }
QPushButton#flat, QPushButton#icon { border-color: transparent; background: transparent; }
QPushButton#flat { color: $muted; padding: 4px 0; text-align: left; }
QPushButton#icon { padding: 6px; }
QPushButton#icon:hover, QPushButton#icon:focus { background: $rule; }
QPushButton#flat:hover, QPushButton#flat:focus { color: $accent; }
QPushButton#lesson { font-size: 18px; text-align: left; padding: 4px 16px; border-radius: 10px; }
QPushButton#lesson:hover, QPushButton#lesson:focus { border: 2px solid $accent; }
QPushButton:checked:focus, QPushButton#main:focus { background: $accent; border-color: $accent; }
QPushButton#play { background: transparent; border: none; padding: 0; }
QPushButton#play:focus { background: $rule; }
QPushButton#tab {
    background: transparent; border: none; border-bottom: 2px solid transparent; border-radius: 0;
    color: $muted; font-size: 15px; padding: 5px 0;
}
QPushButton#tab:checked { color: $ink; border-bottom-color: $ink; }
QPushButton#tab:hover, QPushButton#tab:focus { color: $accent; }
QLineEdit, QPlainTextEdit, QAbstractSpinBox {
    background: $paper; border: 1px solid $rule; border-radius: 6px; padding: 5px 4px;
    selection-background-color: $accent; selection-color: $paper;
}
QLineEdit:disabled, QAbstractSpinBox:disabled { background: transparent; }
QComboBox::drop-down { border: none; }
QSlider { min-height: 22px; max-height: 22px; }
QMenu, QToolTip, QAbstractItemView { background: $paper; border: 1px solid $rule; }
QMenu { padding: 6px; menu-scrollable: 1; }
QMenu::item { padding: 6px 22px; border-radius: 5px; }
QMenu::item:selected { background: $rule; }
QMenu::item:disabled { color: $muted; }
QMenu::separator { height: 1px; background: $rule; margin: 5px 8px; }
QHeaderView::section {
    background: $panel; border: none; border-right: 1px solid $rule; padding: 5px 9px;
}
QTableView { gridline-color: $rule; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 9px; }
QScrollBar:horizontal { height: 9px; }
QScrollBar::handle { background: $faint; border-radius: 4px; min-height: 24px; min-width: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


def dress(window: QWidget, theme: Theme) -> None:
    window.setFont(theme.font("body"))
    window.setPalette(_palette(theme))
    window.setStyleSheet(style_sheet(theme))


def style_sheet(theme: Theme) -> str:
    families = ", ".join(f'"{family}"' for family in FAMILIES)
    sheet = Template(_SHEET).substitute(PALETTES[theme.name], families=families)
    return re.sub(r"(\d+)px", lambda length: f"{theme.px(int(length[1]))}px", sheet)


def _palette(theme: Theme) -> QPalette:
    made = QPalette(theme.colour("panel"), theme.colour("paper"))
    for role, ink in (("Base", "paper"), ("Text", "ink"), ("Highlight", "accent")):
        made.setColor(QPalette.ColorRole[role], theme.colour(ink))
    return made
