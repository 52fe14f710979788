"""The gallery's second page: the lessons under their topics, and the ready-made lectures."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from visualiser.panels.widgets import button, label, space
from visualiser.scenes.lessons import LESSONS
from visualiser.theme import Skin

ACROSS = 4


class Lessons(QWidget):
    chosen = Signal(object)

    def __init__(self, skin: Skin) -> None:
        super().__init__()
        grid, line = QGridLayout(), 0
        for _, group in groupby(LESSONS.values(), lambda lesson: lesson.topic.template):
            lessons = list(group)
            grid.addWidget(label(lessons[0].topic, "heading"), line, 0, 1, ACROSS)
            for place, lesson in enumerate(lessons):
                own = button(lesson.title, "lesson", partial(self.chosen.emit, lesson))
                own.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
                grid.addWidget(own, line + 1 + place // ACROSS, place % ACROSS)
                grid.setRowStretch(line + 1 + place // ACROSS, 1)
                grid.setColumnStretch(place % ACROSS, 1)
            line += 1 + -(-len(lessons) // ACROSS)
        self.setLayout(grid)
        skin.whenever(lambda: space(grid, skin, 9), self)
