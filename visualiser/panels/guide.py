"""The two dialogs of the guide: a topic's card, and the glossary."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QSizePolicy,
    QWidget,
)

from algorithms import catalogue
from algorithms.core.messages import Text, msg
from visualiser.figures.figure import Figure
from visualiser.figures.marks import INK, Stroke
from visualiser.guide.cards import CARDS
from visualiser.guide.entries import Term
from visualiser.guide.finding import search
from visualiser.guide.terms import TERMS
from visualiser.layers.easel import Easel
from visualiser.layers.formula import draw_formula, typeset
from visualiser.panels.reading import Reading, prose, scrolling
from visualiser.panels.speech import announce
from visualiser.panels.thumbnail import draw_thumbnail, thumbnail
from visualiser.panels.widgets import Painted, button, column, label, row
from visualiser.playback.background import Background, Job, at_once
from visualiser.theme import Skin


class Illustration(Painted):
    def __init__(self, skin: Skin) -> None:
        super().__init__(skin)
        self.figure: Figure | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.update()

    def draw(self, easel: Easel) -> None:
        box, inset = QRectF(self.rect()), 14 * easel.unit
        easel.rounded(box.adjusted(1, 1, -1, -1), 12, None, Stroke("rule", 1.5))
        if self.figure:
            draw_thumbnail(easel, box.adjusted(inset, inset, -inset, -inset), self.figure, 0.8)


class TopicCard(Reading):
    def __init__(self, skin: Skin, algorithm_id: str, parent: QWidget) -> None:
        algorithm = catalogue.find(algorithm_id)
        super().__init__(skin, parent, algorithm.title)
        card = CARDS[algorithm_id]
        self.picture = Illustration(skin)
        self.background.start(self, Job(thumbnail(algorithm), self.picture.show_figure))

        failures = [(label("•", "prose"), prose(failure)) for failure in card.failures]
        points = QGridLayout()
        for line, (bullet, failure) in enumerate(failures):
            points.addWidget(bullet, line, 0, Qt.AlignmentFlag.AlignTop)
            points.addWidget(failure, line, 1)
        points.setColumnStretch(1, 1)
        idea, fails, scale = msg("The idea"), msg("When it fails"), msg("Should you scale?")
        sections = (
            column(label(idea, "section"), prose(card.idea)),
            column(label(fails, "section"), self.spaced(points, 6)),
            column(label(scale, "section"), prose(card.scaling)),
        )
        self.words = scrolling(
            self.spaced(column(*(self.spaced(own, 5) for own in sections), 1), 20)
        )
        self.words.setAccessibleName(str(algorithm.title))
        spoken = (idea, card.idea, fails, *card.failures, scale, card.scaling)
        self.words.setAccessibleDescription("\n".join(map(str, spoken)))

        terms = QGridLayout()
        for place, term in enumerate(card.terms):
            link = button(TERMS[term].name, "small", partial(self._look_up, term))
            terms.addWidget(link, *divmod(place, 2))
        close = button(msg("Close"), "main", self.accept)
        close.setDefault(True)
        beside = column(
            self.picture, label(msg("Terms"), "section"), self.spaced(terms, 6), row(1, close)
        )
        body = row(self.words, self.spaced(beside, 10))
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        heading = column(label(algorithm.title, "title"), prose(algorithm.summary, "quiet"))
        self.fill(column(self.spaced(heading, 2), self.spaced(body, 28)))
        self.words.setFocus()

    def _look_up(self, term_id: str) -> None:
        Glossary(self.skin, self, term_id).open()


class Formula(Painted):
    def __init__(self, skin: Skin, background: Background) -> None:
        super().__init__(skin)
        self._background, self._latex = background, ""
        self.typeset: QSvgRenderer | None = None
        skin.whenever(lambda: self.show_latex(self._latex), self)

    def show_latex(self, latex: str) -> None:
        self._latex, self.typeset = latex, None
        self.setFixedHeight(self.skin.theme.px(78))
        self._background.cancel(self)
        if latex:
            work = at_once(partial(typeset, latex, self.skin.theme.hex(INK)))
            self._background.start(self, Job(work, self._keep))
        self.update()

    def _keep(self, svg: bytes) -> None:
        self.typeset = QSvgRenderer(QByteArray(svg))
        self.update()

    def draw(self, easel: Easel) -> None:
        if self.typeset:
            larger = Easel(easel.painter, easel.theme.times(1.15))
            draw_formula(larger, self.typeset, QRectF(self.rect()))


def _say(on: QLabel, text: Text | None) -> None:
    on.setText(str(text or ""))
    on.setVisible(bool(text))


class Glossary(Reading):
    def __init__(self, skin: Skin, parent: QWidget, term_id: str | None = None) -> None:
        super().__init__(skin, parent, msg("Glossary"))
        # Those in the list, and the one that is shown.
        self.terms: list[Term] = []
        self.term: Term | None = None
        self.search = QLineEdit(placeholderText=str(msg("Search the glossary")), maxLength=60)
        self.search.setAccessibleName(self.search.placeholderText())
        self.list = QListWidget()
        self.list.setAccessibleName(str(msg("Terms")))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        self._name, self._definition = prose(kind="title"), prose()
        self.formula = Formula(skin, self.background)
        self._elsewhere = prose(kind="section"), prose()
        self._mistake = prose(kind="section"), prose()
        self._topics = prose(kind="quiet")
        notes = (self.spaced(column(*own), 5) for own in (self._elsewhere, self._mistake))
        entry = column(self._name, self._definition, self.formula, *notes, 1)
        self.words = scrolling(self.spaced(entry, 16))

        close = button(msg("Close"), "main", self.accept)
        foot = row(self._topics, close)
        foot.setStretch(0, 1)
        body = row(
            self.spaced(column(self.search, self.list), 8),
            self.spaced(column(self.words, self.spaced(foot, 14)), 10),
        )
        body.setStretch(0, 1)
        body.setStretch(1, 2)
        self.fill(column(self.spaced(body, 28)))

        self.list.currentRowChanged.connect(self._show_row)
        self.search.textChanged.connect(self._list_matches)
        self.search.installEventFilter(self)
        self._list_matches("")
        if term_id is not None:
            self.list.setCurrentRow(self.terms.index(TERMS[term_id]))
        self.search.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.list.scrollTo(self.list.currentIndex(), QListWidget.ScrollHint.PositionAtCenter)
        QTimer.singleShot(0, self, self._speak)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a search, and must not close what it found."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The list follows the arrows while the typing goes on."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            keys = Qt.Key
            if event.key() in (keys.Key_Up, keys.Key_Down, keys.Key_PageUp, keys.Key_PageDown):
                QApplication.sendEvent(self.list, event)
                return True
        return False

    def _list_matches(self, query: str) -> None:
        self.list.clear()
        self.terms = search(query)
        self.list.addItems([str(term.name) for term in self.terms])
        if self.terms:
            self.list.setCurrentRow(0)
        else:
            self._show(None)

    def _show_row(self, number: int) -> None:
        if number >= 0:
            self._show(self.terms[number])

    def _show(self, term: Term | None) -> None:
        self.term = term
        nothing = msg("No term matches “{text}”. Try a shorter word.", text=self.search.text())
        _say(self._name, term.name if term else None)
        _say(self._definition, term.definition if term else nothing)
        self.formula.show_latex(term.formula if term else "")
        self.formula.setVisible(bool(term and term.formula))
        for (heading, words), title, text in (
            (self._elsewhere, msg("In other books"), term.elsewhere if term else None),
            (self._mistake, msg("A common mistake"), term.mistake if term else None),
        ):
            _say(heading, text and title)
            _say(words, text)
        topics = [
            catalogue.find(own).title
            for own, card in CARDS.items()
            if term and term.id in card.terms
        ]
        self._topics.setText(str(msg("Related topics: {topics}", topics=topics)) if topics else "")
        self.words.verticalScrollBar().setValue(0)
        self._speak()

    def _speak(self) -> None:
        labels = (self._name, self._definition, *self._elsewhere, *self._mistake)
        spoken = "\n".join(filter(None, (own.text() for own in labels)))
        self.words.setAccessibleName(spoken)
        announce(self, spoken)
