"""Whatever a user does, in whatever order, the window ends up showing the scene that it holds."""

import random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QMessageBox

from tests.visualiser.window.user import ALGORITHMS
from visualiser.panels.canvas import Canvas
from visualiser.scenes.loading import Loader

KEYS = [
    *("Space", "Right", "Right", "Left", "Down", "Down", "Up", "PgDown", "PgUp", "Home", "End"),
    *("+", "Ctrl+Z", "Ctrl+Y", "P", "C", "E", "Esc", "Shift+End"),
]


def act(user, luck):
    def somewhere(widget):
        return QPointF(luck.random() * widget.width(), luck.random() * widget.height())

    def usable(kind):
        found = user.workspace.findChildren(kind)
        return [own for own in found if own.isEnabled() and not own.visibleRegion().isEmpty()]

    kind = luck.choice(["key", "key", "key", "button", "click", "drag", "drag", "wheel"])
    if kind == "key":
        user.keys(luck.choice(KEYS))
    elif kind == "button":
        luck.choice([own for own in usable(QAbstractButton) if not own.menu()]).click()
    else:
        others = [*usable(Canvas), *usable(QAbstractSlider), user.workspace.transport.timeline]
        widget = luck.choice([user.stage, *others])
        if kind == "click":
            user.click(widget, somewhere(widget))
        elif kind == "wheel":
            user.wheel(widget, somewhere(widget), luck.choice([-3, 3]))
        else:
            user.press(widget, somewhere(widget)).move(widget, somewhere(widget))
            user.keys(luck.choice(KEYS))
            user.move(widget, last := somewhere(widget)).release(widget, last)
    if user.showing(QMessageBox):
        user.answer("Don't save")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_random_actions_raise_nothing_and_leave_the_picture_true(start, algorithm):
    user, luck = start(algorithm), random.Random(algorithm)
    for _ in range(50):
        act(user, luck)
    user.window.setFocus()
    user.keys("End").settle()
    assert not user.window.editor.is_held and user.is_at_end
    assert user.workspace.moment.scene == user.scene
    assert user.workspace.caption.text == str(Loader().run_or_wait(user.scene).finish()[-1].text)
