"""What a screen reader is told."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import Text


def announce(widget: QWidget, text: Text) -> None:
    """Has it read out, wherever the focus is. With no screen reader running, this costs nothing."""
    if QAccessible.isActive() and widget.isVisible() and (words := str(text)):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))
