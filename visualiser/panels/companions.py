"""A pane beside the stage, with a tab for each of its charts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from algorithms.core.messages import Text, msg
from visualiser.editor import Editor
from visualiser.layers.easel import text_width
from visualiser.panels.focus import Focus
from visualiser.panels.pane import Pane
from visualiser.panels.widgets import (
    add_item,
    button,
    label,
    literal,
    menu_button,
    row,
    set_menu_text,
    space,
)
from visualiser.theme import Skin
from visualiser.views.shared.view import Companion, Moment

TAB_GAP = 15


class CompanionPane(Pane):
    changed = Signal()

    def __init__(self, skin: Skin, editor: Editor, focus: Focus) -> None:
        super().__init__(skin, editor, focus, is_stage=False)
        self.companions: Sequence[Companion] = ()
        self.current: Companion | None = None
        self.tabs: list[QPushButton] = []
        self._buttons: list[QPushButton] = []
        # The latest pick comes first. Each view shows the latest one that it has.
        self._picks: list[Companion] = []
        self._choices: dict[Companion, int] = {}
        self._options: Sequence[Text] = ()
        self._as_tabs = self._can_pick = True
        self._chooser_is_below = False
        self._name = label("", "heading")

        self._tab_row = row()
        self._list = menu_button(msg("Chart"), self._fill_list, skin, "small")
        self.chooser = menu_button(msg("Options of the chart"), self._fill_chooser, skin, "small")
        self.header = QWidget()
        self.header.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._header_row = row(self._tab_row, self._list, self._name, 1, self.chooser)
        self.header.setLayout(self._header_row)
        self.body.insertWidget(0, self.header)
        self.footer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self.body, self.skin, 5, (18, 10, 14, 4))
        space(self._tab_row, self.skin, TAB_GAP, (4, 0, 0, 0))
        self.header.setFixedHeight(self.skin.theme.px(32))
        self._fit_tabs()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tabs()

    def pick(self, companion: Companion) -> None:
        self._picks = [companion, *(other for other in self._picks if other is not companion)]
        self.changed.emit()

    def drop(self, companion: Companion) -> None:
        self._picks = [other for other in self._picks if other is not companion]

    def copy_picks(self, other: CompanionPane) -> None:
        self._picks, self._choices = list(other._picks), dict(other._choices)

    def show_tabs(self, as_tabs: bool, can_pick: bool) -> None:
        """A projector has room for a list only, and a slide just names its chart."""
        self._as_tabs = as_tabs
        self._can_pick = can_pick
        self._fit_tabs()

    def forget_picks(self) -> None:
        self._picks, self._choices = [], {}

    def open_on(self, companions: Sequence[Companion], title: str | None) -> None:
        """Forgets every pick but the chart with this English title, as a page holds it."""
        self._picks, self._choices = [own for own in companions if own.title.template == title], {}

    @property
    def picked_name(self) -> str:
        return self.current.title.template if self.current and self.current in self._picks else ""

    def pick_next(self) -> None:
        if self.current:
            self.pick(
                self.companions[(self.companions.index(self.current) + 1) % len(self.companions)]
            )

    def present(self, moment: Moment, companions: Sequence[Companion], motion_ms: int) -> None:
        if companions != self.companions:
            self.companions = companions
            self._make_tabs()
        former = self.current
        self.current = next((own for own in (*self._picks, *companions) if own in companions), None)
        for tab, own in zip(self.tabs, companions, strict=True):
            tab.setChecked(own is self.current)
        self._options = self.current.choices(moment) if self.current else ()
        self.chooser.setVisible(len(self._options) > 0 and self._can_pick)
        if self.current is None:
            self.footer.hide()
            self.show_figure(moment, None, 0)
            return
        choice = min(self._choices.get(self.current, 0), max(len(self._options) - 1, 0))
        if self._options:
            set_menu_text(self.chooser, self._options[choice], 24)
        if self.current is not former:
            set_menu_text(self._list, self.current.title)
            self._name.setText(str(self.current.title))
            self.canvas.setAccessibleName(str(self.current.title))
            self.canvas.show_figure(None)
            self._fit_tabs()
        figure = self.current.make(replace(moment, choice=choice))
        self.show_figure(moment, figure, motion_ms * (self.current is former))
        self._fit_footer()

    def _make_tabs(self) -> None:
        """Stepping into another algorithm changes the tabs, so their buttons are used again."""
        while len(self._buttons) < len(self.companions):
            self._buttons.append(
                tab := button("", "tab", partial(self._pick_at, len(self._buttons)))
            )
            tab.setCheckable(True)
            self._tab_row.addWidget(tab)
        self.tabs = self._buttons[: len(self.companions)]
        for tab, own in zip(self.tabs, self.companions, strict=True):
            tab.setText(literal(own.title))
            tab.setAccessibleName(str(own.title))
        self._fit_tabs()

    def _pick_at(self, place: int) -> None:
        self.pick(self.companions[place])

    def _fit_tabs(self) -> None:
        """Tabs that don't fit give way to a list."""
        theme = self.skin.theme
        needed = sum(
            text_width(own.title, "small", theme) + 2 + theme.px(TAB_GAP) for own in self.companions
        )
        fits = self._as_tabs and needed <= self.width() - theme.px(20)
        beside = needed * fits + self.chooser.sizeHint().width() + theme.px(40)
        self._chooser_is_below = bool(self._options) and beside > self.width()
        home = self.footer_row if self._chooser_is_below else self._header_row
        if home.indexOf(self.chooser) < 0:
            home.addWidget(self.chooser)
        self._fit_footer()
        for tab in self._buttons:
            tab.setVisible(fits and tab in self.tabs)
        self._list.setVisible(not fits and self._can_pick)
        self._name.setVisible(not self._can_pick)

    def _fit_footer(self) -> None:
        figure = self.canvas.figure
        is_used = figure and (figure.offers or figure.prompt or (figure.hint and self._as_tabs))
        self.footer.setVisible(bool(is_used or self._chooser_is_below) and self._can_pick)

    def _fill_list(self, menu: QMenu) -> None:
        for own in self.companions:
            add_item(menu, own.title, partial(self.pick, own), own is self.current)

    def _fill_chooser(self, menu: QMenu) -> None:
        if current := self.current:
            for index, option in enumerate(self._options):
                is_chosen = index == self._choices.get(current, 0)
                add_item(menu, option, partial(self.choose, current, index), is_chosen)

    def choose(self, companion: Companion, index: int) -> None:
        self._choices[companion] = index
        self.changed.emit()
