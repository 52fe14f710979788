"""The bar along the bottom: play and step buttons, the timeline and the speed."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from algorithms.core.messages import Message, msg, plural
from visualiser.actions import Actions
from visualiser.panels.timeline import Timeline
from visualiser.panels.widgets import (
    action_button,
    add_item,
    icon_button,
    menu_button,
    row,
    set_menu_text,
    space,
    wear_icon,
)
from visualiser.playback.player import SPEEDS, Player
from visualiser.theme import Skin


def _speed_name(speed: float) -> Message:
    if speed < 1:
        return msg("1 step / {n} s", n=round(1 / speed))
    return plural("{n} step / s", "{n} steps / s", int(speed))


class Transport(QWidget):
    def __init__(self, skin: Skin, player: Player, actions: Actions) -> None:
        super().__init__()
        self._skin, self._player, self._actions = skin, player, actions
        self._play_size = 52
        self.timeline = Timeline(skin, player)
        self.play = action_button(actions["play"], "", "play")
        self.buttons = {
            name: icon_button(actions[name], name, skin)
            for name in ("start", "previous", "next", "end")
        }
        self.buttons["into"] = action_button(actions["into"], msg("↓ Step into"))
        self.buttons["out"] = action_button(actions["out"], msg("↑ Step out"))
        self.speed = menu_button(msg("Speed"), self._fill_speeds, skin)
        own = list(self.buttons.values())
        self._keys = row(*own[:2], self.play, *own[2:4])
        self._row = row(self._keys, *own[4:], self.timeline, self.speed)
        self.setLayout(self._row)
        player.pace_changed.connect(self._show_pace)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self._row, self._skin, 9, (22, 4, 24, 2))
        space(self._keys, self._skin, 9, (0, 0, 14, 0))
        self._show_pace()

    def for_projector(self, on: bool) -> None:
        for own in (self.buttons["start"], self.buttons["end"], self.speed):
            own.setVisible(not on)
        self._play_size = 40 if on else 52
        self.timeline.show_curve(not on)
        self._show_pace()

    def present(self) -> None:
        if position := self._player.position:
            self._actions["into"].setEnabled(position.step.has_inside)
            self.buttons["out"].setEnabled(position.outer is not None)
            self.timeline.update()

    def _show_pace(self) -> None:
        wear_icon(
            self.play, "pause" if self._player.is_playing else "play", self._skin, self._play_size
        )
        set_menu_text(self.speed, _speed_name(self._player.speed))

    def _fill_speeds(self, menu: QMenu) -> None:
        for speed in SPEEDS:
            is_chosen = speed == self._player.speed
            add_item(menu, _speed_name(speed), partial(self._player.set_speed, speed), is_chosen)
