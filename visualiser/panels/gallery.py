"""The first page: a card for each algorithm, with a picture drawn from its opening example."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from algorithms import catalogue
from algorithms.core.algorithm import Algorithm
from algorithms.core.messages import msg
from visualiser.actions import Actions
from visualiser.figures.figure import Figure
from visualiser.figures.marks import ACCENT, MUTED, PAPER, Stroke
from visualiser.layers.easel import Easel
from visualiser.panels.lessons import Lessons
from visualiser.panels.thumbnail import draw_thumbnail, thumbnail
from visualiser.panels.widgets import action_button, button, column, label, row, space
from visualiser.playback.background import Background, Job
from visualiser.scenes.scene import Scene
from visualiser.theme import Skin

ACROSS = 8
HEADINGS = (
    (
        msg("Pick an algorithm, and press Space"),
        msg("Play it, rewind it, step into any decision, and move a slider while you watch."),
    ),
    (
        msg("Pick a question, and predict the answer"),
        msg("The algorithm then shows who was right. A lecture strings lessons together."),
    ),
)


class Card(QAbstractButton):
    def __init__(self, algorithm: Algorithm, skin: Skin) -> None:
        super().__init__()
        self.setAccessibleName(str(algorithm.title))
        self.setAccessibleDescription(str(algorithm.summary))
        self.algorithm, self._skin = algorithm, skin
        self.plot: Figure | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_plot(self, plot: Figure) -> None:
        self.plot = plot
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ratio = self._skin.theme, self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            easel = Easel(painter, theme.times(ratio))
            unit, box = (
                easel.unit,
                QRectF(2, 2, self.width() * ratio - 4, self.height() * ratio - 4),
            )
            is_lit = self.underMouse() or self.hasFocus()
            easel.rounded(
                box, 12, theme.colour(PAPER), Stroke(ACCENT, 2.5) if is_lit else Stroke("rule", 1.5)
            )
            inner = box.adjusted(10 * unit, 10 * unit, -10 * unit, -96 * unit)
            if self.plot:
                draw_thumbnail(easel, inner, self.plot)
            x, y, room = inner.left() + unit, inner.bottom(), inner.width() + 2 * unit
            fit = min(1.0, int(room / easel.width(self.algorithm.title, "strong") * 15) / 15)
            fitted = Easel(painter, easel.theme.times(fit))
            fitted.write(self.algorithm.title, x, y + 18 * unit, "strong", room=room)
            words = QRectF(x, y + 30 * unit, room, 60 * unit)
            easel.write_wrapped(self.algorithm.summary, words, "small", MUTED)


class Gallery(QWidget):
    chosen = Signal(object)
    lesson_chosen = Signal(object)
    paint_wanted = Signal()

    def __init__(self, skin: Skin, background: Background, actions: Actions) -> None:
        super().__init__()
        self._skin, self._background = skin, background
        self.cards: list[Card] = []
        self._grid = QGridLayout()
        self._banner, self._about = label("", "banner"), label("", "quiet")
        self.tabs = [
            button(title, "", partial(self.turn_to, index))
            for index, title in enumerate((msg("Algorithms"), msg("Lessons and lectures")))
        ]
        for tab in self.tabs:
            tab.setCheckable(True)
        self._top = row(column(self._banner, self._about), 1, *self.tabs)
        self._algorithms = QWidget()
        self._algorithms.setLayout(self._grid)
        self._lessons: Lessons | None = None
        paint = button(msg("Paint your own data"), clicked=self.paint_wanted.emit)
        self._own_data = column(
            action_button(actions["open"]), action_button(actions["paste"]), paint
        )
        self._layout = column(self._top)
        self._layout.addWidget(self._algorithms, 1)
        self.setLayout(self._layout)
        skin.whenever(self._restyle, self)
        self.turn_to(0)

    def _restyle(self) -> None:
        space(self._layout, self._skin, 14, (26, 16, 26, 20))
        space(self._top, self._skin, 8)
        space(self._grid, self._skin, 8)
        space(self._own_data, self._skin, 8, (0, 2, 2, 2))

    def turn_to(self, page: int) -> None:
        """The algorithms (0), or the lessons (1)."""
        self.page = page
        if page and self._lessons is None:
            self._lessons = Lessons(self._skin)
            self._lessons.chosen.connect(self.lesson_chosen)
            self._layout.addWidget(self._lessons, 1)
        self._algorithms.setVisible(not page)
        if self._lessons:
            self._lessons.setVisible(bool(page))
        for index, tab in enumerate(self.tabs):
            tab.setChecked(index == page)
        self._banner.setText(str(HEADINGS[page][0]))
        self._about.setText(str(HEADINGS[page][1]))

    def showEvent(self, event: QShowEvent) -> None:
        if not self.cards:
            self._add_cards()
            # The cards come first, and their pictures follow.
            QTimer.singleShot(30, self, self._start_pictures)

    def _add_cards(self) -> None:
        """A topic goes on beside the one before it if all of it fits there."""
        line = place = 0
        first_topic = len(catalogue.TOPICS[0][1])
        self._grid.addWidget(heading := label(msg("Your own data"), "heading"), 0, first_topic)
        heading.show()
        self._grid.addLayout(self._own_data, 1, first_topic, 1, max(1, ACROSS - first_topic))
        for index in range(self._own_data.count()):
            if (item := self._own_data.itemAt(index)) and (own := item.widget()):
                own.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                own.show()
        for topic, names in catalogue.TOPICS:
            if place + len(names) > ACROSS or (line == 0 and place):
                line, place = line + 2, 0
            self._grid.addWidget(heading := label(topic, "heading"), line, place, 1, len(names))
            self._grid.setRowStretch(line + 1, 1)
            heading.show()
            for algorithm in map(catalogue.find, names):
                self.cards.append(card := Card(algorithm, self._skin))
                card.clicked.connect(partial(self._choose, algorithm))
                self._grid.addWidget(card, line + 1, place)
                self._grid.setColumnStretch(place, 1)
                card.show()
                place += 1

    def _start_pictures(self) -> None:
        for card in self.cards:
            if card.plot is None and not self._background.has(card):
                self._background.start(card, Job(thumbnail(card.algorithm), card.show_plot))

    def finish(self) -> None:
        self._start_pictures()
        for card in self.cards:
            self._background.finish(card)

    def _choose(self, algorithm: Algorithm, checked: bool = False) -> None:
        self.chosen.emit(Scene.of_example(algorithm))
