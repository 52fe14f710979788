"""The page that shows a run: it arranges the panels, and tells each what to show."""

from dataclasses import replace
from typing import Literal

import numpy as np
from PySide6.QtWidgets import QWidget

from algorithms.core.dataset import Dataset
from visualiser.actions import Actions
from visualiser.editor import Editor
from visualiser.figures.figure import Request
from visualiser.figures.marks import PAPER
from visualiser.panels.caption import Caption
from visualiser.panels.companions import CompanionPane
from visualiser.panels.focus import Focus
from visualiser.panels.header import Header
from visualiser.panels.pseudocode import Pseudocode
from visualiser.panels.sidebar import Sidebar
from visualiser.panels.stage import StagePane
from visualiser.panels.transport import Transport
from visualiser.panels.widgets import Rule, column, row, space
from visualiser.playback.errands import Errands
from visualiser.playback.player import Player
from visualiser.playback.recorder import Take
from visualiser.scenes.scene import Address, Scene
from visualiser.theme import Skin
from visualiser.views import view_of
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Moment

# A slide is the projector's arrangement with nothing to click on.
Mode = Literal["desk", "projector", "slide"]
MOTION_MS = 380


class Workspace(QWidget):
    def __init__(
        self, skin: Skin, editor: Editor, player: Player, errands: Errands, actions: Actions
    ) -> None:
        super().__init__()
        self._editor, self._player, self._errands = editor, player, errands
        self.mode: Mode = "desk"
        self.has_motion = True
        self.is_enlarged = self.shows_working = False
        self.moment: Moment | None = None
        self._requested: frozenset[str] = frozenset()
        self._take: Take | None = None

        self.focus = focus = Focus(self)
        self.sidebar, self.header = Sidebar(editor, skin), Header(editor, skin)
        self.stage = StagePane(skin, editor, focus, actions["paint"])
        self.upper_pane, self.lower_pane = (CompanionPane(skin, editor, focus) for _ in range(2))
        self.caption, self.transport = (
            Caption(skin, errands.background),
            Transport(skin, player, actions),
        )
        # In the projector, it takes the companion's place when it is asked for.
        self.projected_pseudocode, self._code = Pseudocode(skin, PAPER), QWidget()
        self._code.setLayout(code := column(self.projected_pseudocode, 1))
        skin.whenever(lambda: space(code, skin, 0, (20, 10, 26, 0)), self)
        self._rules = [Rule(skin, upright=True), Rule(skin), Rule(skin), Rule(skin)]
        self._beside = column(
            self.stage.key, self.upper_pane, self._rules[1], self.lower_pane, self._code
        )
        self._figures = row(self.stage, self._rules[0], self._beside)
        middle = column(self._figures, self._rules[2], self.caption)
        main = row(self.sidebar, middle)
        whole = column(self.header, main, self._rules[3], self.transport)
        for layout in (self._beside, self._figures, middle, main, whole):
            layout.setSpacing(0)
        middle.setStretch(0, 1)
        whole.setStretch(1, 1)
        self._beside.setStretchFactor(self._code, 1)
        self.setLayout(whole)

        player.moved.connect(self.present)
        focus.asked.connect(self._asked)
        errands.answered.connect(self._present_companions)
        self.caption.crumb_clicked.connect(player.jump)
        for pane in (self.stage, self.upper_pane, self.lower_pane):
            pane.offered.connect(self._take_up)
        for pane in (self.upper_pane, self.lower_pane):
            pane.changed.connect(self._present_companions)
        self.arrange("desk")

    def arrange(self, mode: Mode) -> None:
        self.mode, is_desk = mode, mode == "desk"
        self.sidebar.setVisible(is_desk)
        shows_code = self.shows_working and mode == "projector"
        self._code.setVisible(shows_code)
        self.upper_pane.setVisible(not shows_code)
        self.header.setVisible(not is_desk)
        self.header.parameters.setVisible(mode == "projector")
        self.transport.setVisible(mode != "slide")
        self.transport.for_projector(not is_desk)
        self.caption.show_formulas(is_desk or self.shows_working)
        self.lower_pane.setVisible(is_desk and not self.is_enlarged)
        for rule in self._rules:
            rule.setVisible(is_desk)
        self.stage.arrange(is_desk, mode != "slide")
        self.upper_pane.show_tabs(is_desk, mode != "slide")
        self._figures.setStretch(0, 36 if self.is_enlarged else 66 if is_desk else 60)
        self._figures.setStretch(2, 64 if self.is_enlarged else 34 if is_desk else 40)
        self.present_settings(self._take)
        self.present()

    def toggle_enlarged(self) -> None:
        self.is_enlarged = not self.is_enlarged
        self.arrange(self.mode)

    def toggle_working(self) -> None:
        self.shows_working = not self.shows_working
        self.arrange(self.mode)

    def present_settings(self, take: Take | None) -> None:
        """For the scene as it now is, which the picture may not have caught up with."""
        former, self._take = self._take, take
        if take is None:
            return
        if former is not None and former.scene.algorithm_id != take.scene.algorithm_id:
            self.upper_pane.forget_picks()
            self.lower_pane.forget_picks()
        (self.sidebar if self.mode == "desk" else self.header).present(take)

    def present(self, animate: bool = False) -> None:
        take, position = self._player.take, self._player.position
        if take is None or position is None:
            return
        if self.moment and self.moment.position.chain[0].run.data is not take.run.data:
            self._new_data(self.moment, take)
        selected = self._row_of(position.run.data, self.focus.source_row)
        self.moment = moment = Moment(
            take.scene,
            take.table,
            position,
            self._errands,
            selected,
            self.focus.probe,
            self._editor.touched,
            self._requested,
        )
        pace = (
            min(MOTION_MS, round(700 / self._player.speed))
            if self._player.is_playing
            else MOTION_MS
        )
        motion_ms = pace * (animate and self.has_motion)
        self.focus.hover(None)
        self.stage.present(moment, motion_ms)
        self._present_companions(motion_ms)
        self.sidebar.pseudocode.present(position)
        self.projected_pseudocode.present(position)
        self.caption.present(position)
        self.transport.present()

    def finish(self) -> None:
        for pane in (self.stage, self.upper_pane, self.lower_pane):
            pane.canvas.stop_moving()
        self.caption.finish()

    def _new_data(self, old: Moment, take: Take) -> None:
        """What was asked of the old data lasts only while it still means the same."""
        before, data = old.position.chain[0].run.data, take.run.data
        self._errands.forget()
        self._requested = frozenset()
        if (before.features, before.units) != (data.features, data.units):
            self.focus.probe = None
        if len(old.table) != len(take.table) or old.table.names != take.table.names:
            self.focus.source_row = None

    @staticmethod
    def _row_of(data: Dataset, source_row: int | None) -> int | None:
        found = (
            [] if source_row is None else np.flatnonzero(data.source_rows == source_row).tolist()
        )
        return int(found[0]) if len(found) else None

    def _present_companions(self, motion_ms: int = 0) -> None:
        if self.moment is None:
            return
        moment = replace(self.moment, requested=self._requested)
        view = view_of(moment)
        companions = [own for own in view.companions if own.when(moment)]
        self._beside.setStretch(1, round(100 * view.upper_share))
        self._beside.setStretch(3, round(100 * (1 - view.upper_share)))

        def present() -> None:
            if self.lower_pane.isHidden():
                self.upper_pane.present(moment, companions, motion_ms)
                return
            for pane, name in ((self.upper_pane, "upper"), (self.lower_pane, "lower")):
                pane.present(moment, [own for own in companions if own.pane == name], motion_ms)

        self._errands.ask_afresh(present)

    def _asked(self) -> None:
        if self.focus.source_row is None and self.focus.probe is None:
            self.upper_pane.drop(WHY)
        elif not self._editor.is_held:
            self.upper_pane.pick(WHY)
        self.present()

    def _take_up(self, action: Scene | Address | Request) -> None:
        if isinstance(action, Scene):
            self._editor.change(action)
        elif isinstance(action, Request):
            self._requested |= {action.name}
            self._present_companions()
        else:
            self._player.pause()
            self._player.seek(action, animate=True)
