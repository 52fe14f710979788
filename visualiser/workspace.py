"""The page that shows a run: it arranges the panels, and tells each what to show."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from algorithms.core.dataset import Dataset
from visualiser.actions import Actions
from visualiser.editor import Editor
from visualiser.figures.figure import Request
from visualiser.figures.marks import PAPER
from visualiser.lecture import Lecture
from visualiser.panels.band import Band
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
from visualiser.playback.position import Position
from visualiser.playback.quiz import Quiz
from visualiser.playback.recorder import Take
from visualiser.scenes.comparison import Comparison
from visualiser.scenes.scene import Address, Scene
from visualiser.theme import Skin
from visualiser.views import view_of
from visualiser.views.comparison import positions_of
from visualiser.views.quiz import ROWS, guess_at, scene_for
from visualiser.views.shared.inspector import WHY
from visualiser.views.shared.view import Companion, Moment

# A slide is the projector's arrangement with nothing to click on.
Mode = Literal["desk", "projector", "slide"]
MOTION_MS = 380


@dataclass(frozen=True)
class Session:
    """What a window's workspaces share, and what outlives them."""

    editor: Editor
    player: Player
    quiz: Quiz
    lecture: Lecture
    focus: Focus
    actions: Actions


class Workspace(QWidget):
    # The charts on show, or how they are laid out.
    rearranged = Signal()

    def __init__(self, skin: Skin, session: Session, errands: Errands) -> None:
        super().__init__()
        editor, player, actions = session.editor, session.player, session.actions
        self._editor, self._player, self._errands = editor, player, errands
        self._quiz, self._lecture, self._actions = session.quiz, session.lecture, actions
        self.mode: Mode = "desk"
        self.is_enlarged = self.shows_working = self.is_mirrored = False
        self.moment: Moment | None = None
        self._requested: frozenset[str] = frozenset()
        self._take: Take | None = None
        self._laid_out_for: object = None
        # The chart that a page has asked for, until its run is there to find it in.
        self._wanted_chart: str | None = None

        self.focus = focus = session.focus
        self.sidebar, self.header = Sidebar(editor, skin), Header(editor, skin)
        self.band = Band(skin, session.quiz, session.lecture, actions)
        self.stage = StagePane(skin, editor, focus, actions)
        self.upper_pane, self.lower_pane = (CompanionPane(skin, editor, focus) for _ in range(2))
        # The second is for a comparison's second run.
        self.captions = [Caption(skin, errands.background) for _ in range(2)]
        self.caption, self.transport = self.captions[0], Transport(skin, player, actions)
        # In the projector, it takes the companion's place when it is asked for.
        self.projected_pseudocode, self._code = Pseudocode(skin, PAPER), QWidget()
        self._code.setLayout(code := column(self.projected_pseudocode, 1))
        skin.whenever(lambda: space(code, skin, 0, (20, 10, 26, 0)), self)
        self._rules = [Rule(skin, upright=True), Rule(skin), Rule(skin), Rule(skin)]
        self._beside = column(
            self.stage.key, self.upper_pane, self._rules[1], self.lower_pane, self._code
        )
        self._figures = row(self.stage, self._rules[0], self._beside)
        words = row(*self.captions)
        middle = column(self.band, self._figures, self._rules[2], words)
        main = row(self.sidebar, middle)
        whole = column(self.header, main, self._rules[3], self.transport)
        for layout in (self._beside, self._figures, words, middle, main, whole):
            layout.setSpacing(0)
        middle.setStretch(1, 1)
        whole.setStretch(1, 1)
        self._beside.setStretchFactor(self._code, 1)
        self.setLayout(whole)

        player.moved.connect(self.present)
        for signal in (session.quiz.changed, session.lecture.poll_changed):
            signal.connect(self.present)
        session.lecture.changed.connect(self._present_page)
        session.lecture.chart_wanted.connect(self._want_chart)
        focus.asked.connect(self._asked)
        errands.answered.connect(self._present_companions)
        for caption in self.captions:
            caption.crumb_clicked.connect(player.jump)
        for pane in (self.stage, self.upper_pane, self.lower_pane):
            pane.offered.connect(self._take_up)
        for pane in (self.upper_pane, self.lower_pane):
            pane.changed.connect(self._picked)

    # Arranging.

    def arrange(self, mode: Mode) -> None:
        self.mode = mode
        self._lay_out()
        self.present_settings(self._take)
        self.present()
        self.rearranged.emit()

    def toggle_enlarged(self) -> None:
        """In a comparison, that puts the charts in the place of the two stages."""
        self.is_enlarged = not self.is_enlarged
        self.arrange(self.mode)

    def toggle_working(self) -> None:
        self.shows_working = not self.shows_working
        self.arrange(self.mode)

    def next_chart(self) -> None:
        if self._is_pair and not self.is_enlarged:
            self.toggle_enlarged()
        else:
            self.upper_pane.pick_next()

    def follow(self, other: Workspace) -> None:
        """Shows the charts that another shows."""
        self.is_enlarged, self.shows_working = other.is_enlarged, other.shows_working
        self._take, self._requested = other._take, other._requested
        self.upper_pane.copy_picks(other.upper_pane)
        self.lower_pane.copy_picks(other.lower_pane)
        self.arrange(self.mode)

    @property
    def picked_chart(self) -> str:
        if self._is_pair and not self.is_enlarged:
            return ""
        lower = "" if self.lower_pane.isHidden() else self.lower_pane.picked_name
        return self.upper_pane.picked_name or lower

    @property
    def _is_pair(self) -> bool:
        return self._player.take is not None and isinstance(self._player.take.run, Comparison)

    def _lay_out(self) -> None:
        mode, is_pair, is_quiz = self.mode, self._is_pair, self._quiz.is_concealing
        key = mode, is_pair, is_quiz, self.is_enlarged, self.shows_working, self.is_mirrored
        if key == self._laid_out_for:
            return
        self._laid_out_for, is_desk = key, mode == "desk"
        self.sidebar.setVisible(is_desk)
        shows_code = self.shows_working and mode == "projector" and not is_pair
        self._code.setVisible(shows_code)
        self.upper_pane.setVisible(self.is_enlarged if is_pair else not shows_code)
        self.header.setVisible(not is_desk)
        self.header.parameters.setVisible(mode == "projector")
        self.band.can_click = mode != "slide"
        self.transport.setVisible(mode != "slide")
        self.transport.for_projector(not is_desk)
        for caption in self.captions:
            caption.show_formulas(is_desk or self.shows_working or is_quiz)
            caption.has_links = mode != "slide"
            caption.set_lines(3 if is_pair else 2)
        self.captions[1].setVisible(is_pair)
        has_one_chart = self.is_enlarged or self.is_mirrored or is_pair or is_quiz
        self.lower_pane.setVisible(is_desk and not has_one_chart)
        for rule, is_needed in zip(
            self._rules, (not is_pair, not has_one_chart, 1, 1), strict=True
        ):
            rule.setVisible(is_desk and bool(is_needed))
        self.stage.arrange(is_desk, mode != "slide", is_pair)
        self.stage.give_way(is_pair and self.is_enlarged)
        self.upper_pane.show_tabs(is_desk, mode != "slide")
        ways = QBoxLayout.Direction
        self._figures.setDirection(ways.BottomToTop if is_pair else ways.LeftToRight)
        share = 36 if self.is_enlarged else 66 if is_desk else 60
        share = (0 if self.is_enlarged else 100) if is_pair else share
        self._figures.setStretch(0, share)
        self._figures.setStretch(2, 100 - share)

    # Presenting.

    def present_settings(self, take: Take | None) -> None:
        """For the scene as it now is, which the picture may not have caught up with."""
        former, self._take = self._take, take
        if take is None:
            return
        if former is not None and former.scene.algorithm_id != take.scene.algorithm_id:
            self.upper_pane.forget_picks()
            self.lower_pane.forget_picks()
        if self.mode == "desk":
            self.sidebar.present(take)
        self._present_page()

    def _present_page(self) -> None:
        page, timeline = self._lecture.page, self.transport.timeline
        timeline.stops = page.stops if page else ()
        timeline.update()
        if self._take is not None and self.mode != "desk":
            self.header.present(self._take, page.title if page else "")

    def present(self, animate: bool = False) -> None:
        take, position = self._player.take, self._player.position
        if take is None or position is None:
            return
        if self.moment and self.moment.position.chain[0].run.data is not take.run.data:
            self._new_data(self.moment, take)
        self.moment = moment = self._moment(take, position)
        if self._wanted_chart is not None and self._lecture.page:
            self._open_chart(moment)
        self._lay_out()
        pace = (
            min(MOTION_MS, round(700 / self._player.speed))
            if self._player.is_playing
            else MOTION_MS
        )
        motion_ms = pace * (animate and self._actions["motion"].isChecked())
        self.focus.hover(None)
        self.band.present()
        self.stage.present(moment, motion_ms)
        self._present_companions(motion_ms)
        positions = positions_of(position) if self._is_pair else [moment.position]
        self.sidebar.pseudocode.present(positions[0])
        self.projected_pseudocode.present(positions[0])
        for caption, own in zip(self.captions, positions, strict=False):
            caption.present(own)
        self.transport.timeline.is_concealed = moment.hides_future
        self.transport.present()

    def _moment(self, take: Take, position: Position) -> Moment:
        attempt = self._quiz.attempt
        return Moment(
            scene_for(attempt, take.scene) if attempt else take.scene,
            take.table,
            self._quiz.shown(position),
            self._errands,
            self._row_of(position.run.data, self.focus.source_row),
            self.focus.probe,
            self._editor.touched,
            self._requested,
            attempt=attempt,
            hides_future=self._quiz.is_concealing or self._lecture.is_concealing,
        )

    def finish(self) -> None:
        for pane in (self.stage, self.upper_pane, self.lower_pane):
            pane.canvas.stop_moving()
        for caption in self.captions:
            caption.finish()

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

    def _companions(self, moment: Moment) -> list[Companion]:
        if self._quiz.is_concealing:
            # Most charts hold some of the run's future.
            return [ROWS]
        return [own for own in view_of(moment).companions if own.when(moment)]

    def _present_companions(self, motion_ms: int = 0) -> None:
        if self.moment is None:
            return
        moment, is_shown = (
            replace(self.moment, requested=self._requested),
            not self.upper_pane.isHidden(),
        )
        companions = self._companions(moment) if is_shown or not self._is_pair else []
        share = view_of(moment).upper_share
        self._beside.setStretch(1, round(100 * share))
        self._beside.setStretch(3, round(100 * (1 - share)))

        def present() -> None:
            if self.lower_pane.isHidden():
                self.upper_pane.present(moment, companions, motion_ms)
                return
            for pane, name in ((self.upper_pane, "upper"), (self.lower_pane, "lower")):
                pane.present(moment, [own for own in companions if own.pane == name], motion_ms)

        self._errands.ask_afresh(present)

    # Answering the user.

    def _picked(self) -> None:
        self._present_companions()
        self.rearranged.emit()

    def _want_chart(self) -> None:
        self._wanted_chart = self._lecture.chart
        self.present()

    def _open_chart(self, moment: Moment) -> None:
        title, self._wanted_chart = self._wanted_chart, None
        self.is_enlarged = self._is_pair and bool(title)
        for pane in (self.upper_pane, self.lower_pane):
            pane.open_on(view_of(moment).companions, title)
        self._present_page()

    def _asked(self) -> None:
        # In a comparison it is a pair of inspectors, under the same title.
        charts = view_of(self.moment).companions if self.moment else ()
        why = next((own for own in charts if own.title == WHY.title), WHY)
        if self.focus.source_row is None and self.focus.probe is None:
            self.is_enlarged &= not (self._is_pair and self.upper_pane.current is why)
            self.upper_pane.drop(why)
        elif not self._editor.is_held:
            self.is_enlarged |= self._is_pair
            self.upper_pane.pick(why)
        self.present()

    def take_guess(self, row: int | None, place: tuple[float, float] | None) -> None:
        if self.moment and self._quiz.is_asking:
            self._quiz.guess(guess=guess_at(self.moment, row, place))

    def _take_up(self, action: Scene | Address | Request) -> None:
        if isinstance(action, Scene):
            self._editor.change(action)
        elif isinstance(action, Request):
            self._requested |= {action.name}
            self._picked()
        else:
            self._player.pause()
            self._player.seek(action, animate=True)
