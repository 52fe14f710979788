"""The band above the figures: a quiz's or a lesson's question, the ways to answer, the verdict."""

import math
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton

from algorithms.core.messages import Message, Text, authored, msg, sentences
from algorithms.core.quiz import WhatNumber, WhichCut, WhichOption
from visualiser.actions import Actions
from visualiser.figures.marks import INK, PAPER, RIGHT, WRONG
from visualiser.layers.easel import Easel, line_height
from visualiser.lecture import Lecture
from visualiser.panels.paragraph import Paragraph
from visualiser.panels.speech import announce
from visualiser.panels.widgets import (
    Line,
    Painted,
    add_item,
    button,
    column,
    literal,
    menu_button,
    row,
    set_menu_text,
    space,
)
from visualiser.playback.asking import Attempt
from visualiser.playback.quiz import Quiz
from visualiser.scenes.scene import Poll
from visualiser.theme import Skin

MOST_CHOICES = 4
# Of a caption's size.
SIZE = 0.84
VERDICTS = {True: msg("Right!"), False: msg("Not quite")}

Choice = tuple[Text, Callable[[], object], bool]


def typed_number(text: str) -> float | None:
    """As people write one: 0.375, 0,375, 3/8, −2 or full-width digits."""
    plain = "".join(unicodedata.normalize("NFKC", text).split()).replace("−", "-")
    whole, comma, rest = plain.partition(",")
    is_decimal = comma and "." not in rest and (len(rest) != 3 or whole.lstrip("-") == "0")
    plain = plain.replace(",", "." if is_decimal else "")
    with suppress(ValueError, ZeroDivisionError):
        value = float(Fraction(plain)) if "/" in plain else float(plain)
        return value if math.isfinite(value) else None
    return None


class Words(Painted):
    """Up to two lines, made smaller if they would not fit."""

    ground = "panel"

    def __init__(self, skin: Skin) -> None:
        super().__init__(skin)
        self.text = ""
        self.is_right: bool | None = None
        skin.whenever(self._fit, self)

    def _fit(self) -> None:
        self.setFixedHeight(round(2 * line_height("caption", self.skin.theme.times(SIZE))) + 2)

    def say(self, text: Message, is_right: bool | None = None) -> None:
        if (str(text), is_right) != (self.text, self.is_right):
            self.text, self.is_right = str(text), is_right
            spoken = text if is_right is None else sentences(VERDICTS[is_right], text)
            self.setAccessibleName(str(spoken))
            announce(self, spoken)
            self.update()

    def draw(self, easel: Easel) -> None:
        left = 0.0 if self.is_right is None else self._draw_verdict(easel, self.is_right)
        box = QRectF(left, 0, self.width() - left, self.height())
        paragraph = Paragraph(self.text, box, "caption", easel.theme.times(SIZE))
        easel.painter.translate(0, (self.height() - paragraph.height) // 2)
        paragraph.draw(easel)

    def _draw_verdict(self, easel: Easel, is_right: bool) -> float:
        """Returns the room that it takes."""
        unit, middle, text = easel.unit, self.height() / 2, VERDICTS[is_right]
        pill = QRectF(0, middle - 19 * unit, easel.width(text, "title") + 30 * unit, 38 * unit)
        easel.rounded(pill, 19, easel.theme.colour(RIGHT if is_right else WRONG))
        easel.write(text, pill.center().x(), middle, "title", PAPER, 0.5)
        return pill.width() + 14 * unit


class Band(QFrame):
    def __init__(self, skin: Skin, quiz: Quiz, lecture: Lecture, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("band")
        self._skin, self._quiz, self._lecture, self._actions = skin, quiz, lecture, actions
        self.can_click = True
        self.words, self.aside = Words(skin), Line(skin, "body", INK)
        self.aside.ground = "panel"
        self._chosen: list[Choice] = []
        self.choices = [
            button("", "", partial(self._choose, place)) for place in range(MOST_CHOICES)
        ]
        for number, own in enumerate(self.choices, 1):
            own.setCheckable(True)
            own.setToolTip(str(msg("Key: {key}", key=number)))
            QShortcut(QKeySequence(str(number)), own).activated.connect(own.click)
        self.feature = menu_button(msg("The feature to cut"), self._fill_features, skin)
        self.box = QLineEdit(maxLength=30, placeholderText=str(msg("A number")))
        self.box.setAccessibleName(str(msg("Your answer")))
        self.box.textEdited.connect(lambda text: quiz.guess(guess=typed_number(text)))
        self.box.returnPressed.connect(self._typed)
        self._acts: dict[QPushButton, Callable[[], object]] = {}
        self.other, self.main = button(""), button("", "main")
        for own in (self.other, self.main):
            own.clicked.connect(lambda checked=False, own=own: self._acts[own]())
        self._row = row(*self.choices, self.feature, self.box, self.aside, self.other, self.main)
        self._layout = column(self.words, self._row)
        self.setLayout(self._layout)
        self._asked: object = None
        # The workspace may be on show before its first step is.
        self.hide()
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._layout, self._skin, 3, (28, 6, 20, 8))
        space(self._row, self._skin, 8)
        self.box.setFixedWidth(self._skin.theme.px(150))
        for own in (*self.choices, self.feature, self.box, self.aside, self.other, self.main):
            own.setFixedHeight(self._skin.theme.px(38))

    def present(self) -> None:
        poll = self._lecture.poll
        self.setVisible(self._quiz.is_on or poll is not None)
        if self.isHidden():
            self.words.text = ""
            return
        self._chosen, self._acts = [], {}
        if self._quiz.is_on:
            self._present_quiz()
        elif poll:
            self._present_poll(poll)
        self._present_box()
        for place, own in enumerate(self.choices):
            own.setVisible(place < len(self._chosen))
            if place < len(self._chosen):
                text, _, is_checked = self._chosen[place]
                own.setText(literal(text, 40))
                own.setAccessibleName(str(text))
                own.setChecked(is_checked)
        for own in (self.other, self.main):
            own.setVisible(own in self._acts and self.can_click)

    def _offer(self, own: QPushButton, text: Text, act: Callable[[], object]) -> None:
        own.setText(literal(text))
        own.setAccessibleName(str(text))
        own.setEnabled(True)
        self._acts[own] = act

    def _choose(self, place: int) -> None:
        self._chosen[place][1]()
        self.present()

    def _present_poll(self, poll: Poll) -> None:
        lecture = self._lecture
        if not lecture.is_revealed:
            self.words.say(authored(poll.question))
            self.aside.say(None)
            self._chosen = [
                (authored(text), partial(lecture.predict, place), place == lecture.picked)
                for place, text in enumerate(poll.choices)
            ]
            return
        is_right = None if lecture.picked is None else lecture.picked == poll.right
        self.words.say(authored(poll.answer), is_right)
        self.aside.say(
            msg("Try next: {this}", this=authored(poll.try_next)) if poll.try_next else None
        )
        if lecture.has_next:
            self._offer(self.main, msg("Next scene"), self._actions["next_page"].trigger)
        else:
            self._offer(self.main, msg("More lessons"), self._actions["gallery"].trigger)

    def _present_quiz(self) -> None:
        quiz, attempt = self._quiz, self._quiz.attempt
        score = {"right": quiz.right, "answered": quiz.answered}
        self.aside.say(msg("Score: {right} of {answered}", **score) if quiz.answered else None)
        if attempt and attempt.is_open:
            self._present_question(attempt)
        elif quiz.is_over:
            ended = msg("That was the last question. You got {right} of {answered}.", **score)
            self.words.say(ended if quiz.answered else msg("This run has no more to ask about."))
            self.aside.say(None)
            self._offer(self.other, msg("Start again"), partial(quiz.switch, True))
            self._offer(self.main, msg("Leave the quiz"), self._actions["quiz"].trigger)
        elif quiz.is_waiting:
            self.words.say(msg("Working out the run…"))
        else:
            if attempt and attempt.verdict:
                self.words.say(attempt.verdict.text, attempt.verdict.is_right)
            else:
                self.words.say(msg("Go on when you are ready for the next question."))
            self._offer(self.main, msg("Next question"), quiz.go_on)

    def _present_question(self, attempt: Attempt) -> None:
        quiz, question = self._quiz, attempt.question
        self.words.say(question.text)
        self._offer(self.other, msg("Skip"), quiz.skip)
        if isinstance(question, WhichOption):
            self._chosen = [
                (text, partial(quiz.answer, key), False) for key, text in question.options.items()
            ]
            return
        self._offer(self.main, msg("Check"), quiz.go_on)
        self.main.setEnabled(attempt.is_complete)
        cuts = self._cuts()
        self._chosen = cuts if len(cuts) <= MOST_CHOICES else []

    def _cuts(self) -> list[Choice]:
        attempt = self._quiz.attempt
        if not (attempt and attempt.is_open and isinstance(attempt.question, WhichCut)):
            return []
        names = attempt.target.run.data.features
        return (
            []
            if len(names) == 1
            else [
                (
                    names[own],
                    partial(self._quiz.guess, feature=own, guess=None),
                    own == attempt.feature,
                )
                for own in attempt.question.features
            ]
        )

    def _fill_features(self, menu: QMenu) -> None:
        for cut in self._cuts():
            add_item(menu, *cut)

    def _present_box(self) -> None:
        attempt, cuts = self._quiz.attempt, self._cuts()
        self.feature.setVisible(len(cuts) > MOST_CHOICES)
        for name, _, is_chosen in cuts:
            if is_chosen:
                set_menu_text(self.feature, name)
        asked = attempt.question if attempt and attempt.is_open else None
        if self.box.hasFocus() and asked is not self._asked:
            self.window().setFocus()
        self.box.setVisible(isinstance(asked, WhatNumber) and self.can_click)
        if asked is not self._asked and not self.box.isHidden():
            self.box.clear()
            self.box.setFocus()
        self._asked = asked

    def _typed(self) -> None:
        if self._quiz.attempt and self._quiz.attempt.is_complete:
            self._quiz.go_on()
        else:
            self.aside.say(msg("Type a number, such as 0.375 or 3/8."))
