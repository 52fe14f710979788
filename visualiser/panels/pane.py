"""A canvas with its footer: a one-line hint, and the buttons that its figure offers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from algorithms.core.messages import Text
from visualiser.editor import Editor
from visualiser.figures.figure import Figure, Offer
from visualiser.panels.canvas import Canvas
from visualiser.panels.focus import Focus
from visualiser.panels.hands import Hands
from visualiser.panels.keyboard_pointer import KeyboardPointer
from visualiser.panels.widgets import Line, button, column, literal, row, space
from visualiser.theme import Skin
from visualiser.views.shared.view import Moment

MOST_OFFERS = 2
LONGEST_PROMPT = 400


class Pane(QWidget):
    # The action of an offer that was taken up.
    offered = Signal(object)

    def __init__(self, skin: Skin, editor: Editor, focus: Focus, is_stage: bool) -> None:
        super().__init__()
        self.skin = skin
        self.canvas = Canvas(skin, focus)
        self.hands = Hands(self.canvas, editor, focus, is_stage)
        self.pointer = KeyboardPointer(self.canvas)
        self.hint = Line(skin)
        self.offer_buttons: list[QPushButton] = [
            button("", "small", partial(self._take_up, index)) for index in range(MOST_OFFERS)
        ]
        self._offers: Sequence[Offer] = ()
        self.prompt = QLineEdit(maxLength=LONGEST_PROMPT)
        for own in (self.prompt, *self.offer_buttons):
            own.hide()
        self.prompt.textEdited.connect(self._typed)
        self.prompt.returnPressed.connect(lambda: self.window().setFocus())
        self.footer = QWidget()
        self.footer_row = row(self.prompt, self.hint, *self.offer_buttons)
        self.footer.setLayout(self.footer_row)
        self.body = column(self.canvas, self.footer)
        self.body.setStretchFactor(self.canvas, 1)
        self.setLayout(self.body)
        self.hands.hinted.connect(self._hint)
        self.pointer.hinted.connect(self._hint)
        skin.whenever(self._size_footer, self)

    def _size_footer(self) -> None:
        self.footer.setFixedHeight(self.skin.theme.px(31))
        space(self.footer_row, self.skin, 6, (4, 0, 4, 0))

    def show_figure(self, moment: Moment, figure: Figure | None, motion_ms: int) -> None:
        self.hands.moment = moment
        self.hands.forget_pointer()
        self.canvas.show_figure(figure, motion_ms)
        self._offers = figure.offers if figure else ()
        self._hint(None)
        prompt = figure.prompt if figure else None
        self.prompt.setVisible(prompt is not None)
        self.hint.setVisible(prompt is None)
        if prompt:
            self.prompt.setPlaceholderText(str(prompt.label))
            self.prompt.setAccessibleName(str(prompt.label))
            if prompt.text != self.prompt.text():
                self.prompt.setText(prompt.text)
        for index, own in enumerate(self.offer_buttons):
            if index < len(self._offers):
                own.setText(literal(self._offers[index].label, 34))
                own.setAccessibleName(str(self._offers[index].label))
                own.setEnabled(self._offers[index].action is not None)
            own.setVisible(index < len(self._offers))

    def _hint(self, passing: Text | None) -> None:
        self.hint.say(passing or (self.canvas.figure.hint if self.canvas.figure else None))

    def _typed(self, text: str) -> None:
        if self.canvas.figure and self.canvas.figure.prompt:
            self.offered.emit(self.canvas.figure.prompt.typed(text))

    def _take_up(self, index: int) -> None:
        self.offered.emit(self._offers[index].action)
