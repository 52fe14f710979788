"""Holds the scene. Every change to it comes through here, and so can be undone."""

from collections import deque
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from algorithms.core.messages import InputError
from visualiser.playback.player import Player
from visualiser.playback.recorder import Recorder, Take
from visualiser.scenes.loading import Loader
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import END, START, Address, Page, Scene

UNDO_STEPS = 200
RIVAL = "versus."


@dataclass
class Gesture:
    """A drag, from press to release. It is one change to undo."""

    shows: Address
    returns_to: Address | None
    has_changed: bool = False
    # The latest wish, while the run of the one before it is about to show.
    waiting: tuple[Scene, bool] | None = None
    is_let_go: bool = False


class Editor(QObject):
    changed = Signal()
    # Why a change was refused, or None when one has gone through.
    noted = Signal(object)

    def __init__(self, recorder: Recorder, player: Player, loader: Loader, parent: QObject) -> None:
        super().__init__(parent)
        self._recorder, self._player, self._loader = recorder, player, loader
        self.scene: Scene | None = None
        # The parameter that was last set.
        self.touched: str | None = None
        # Off while a question is open, whose answer a preview would show.
        self.may_preview = True
        self.past: deque[Page] = deque(maxlen=UNDO_STEPS)
        self.future: list[Page] = []
        self._gesture: Gesture | None = None
        recorder.ended.connect(self._catch_up)
        recorder.grew.connect(self._catch_up)

    @property
    def take(self) -> Take | None:
        return self._recorder.take

    @property
    def page(self) -> Page | None:
        return Page(self.scene, self._player.place) if self.scene else None

    def open(self, page: Page, may_wait: bool = False) -> None:
        """Paused at the page's own step. Raises `InputError`, and then nothing has changed."""
        take = self._take(page.scene, may_wait)
        self._player.pause()
        self._remember()
        self.touched = self._gesture = None
        opening = page.scene.algorithm.opening_depth(take.run.data)
        self._player.depth = opening if page.address == START else len(page.address) - 1
        self._show(take, page.address, patient=page.address != START)

    def change(self, scene: Scene, may_wait: bool = False) -> bool:
        """Keeps your place. `may_wait` accepts data that is too little to run on."""
        gesture = self._gesture
        if gesture and self._recorder.is_about_to_show and not gesture.is_let_go:
            gesture.waiting = scene, may_wait
            return True
        if scene == self.scene:
            # A control may have changed its own looks, and is told how things really stand.
            self.noted.emit(None)
            self.changed.emit()
            return True
        try:
            take = None if self._has_run_of(scene) else self._take(scene, may_wait)
        except InputError as error:
            self.noted.emit(error.message)
            self.changed.emit()
            return False
        if not (gesture and gesture.has_changed):
            self._remember()
        if gesture:
            gesture.has_changed = True
        self._apply(scene, take, gesture.shows if gesture else self._player.place)
        return True

    def set_parameter(self, name: str, value: object) -> None:
        """A name that starts with `RIVAL` is that of a comparison's second run."""
        assert self.scene is not None
        try:
            if name.startswith(RIVAL):
                changes = {**self.scene.versus, name.removeprefix(RIVAL): value}
                scene = with_versus(self.scene, changes)
            else:
                self.touched, scene = name, self.scene.with_parameter(name, value)
        except InputError as error:
            self.noted.emit(error.message)
            self.changed.emit()
        else:
            self.change(scene, may_wait=self.is_waiting)

    def begin_gesture(self, shows: Address | None = None, previews: bool = True) -> None:
        """At the start there is nothing to see, so the result shows while it is held."""
        place = self._player.place
        is_preview = shows is None and place == START and self.may_preview
        target = END if is_preview else shows or place
        self._gesture = Gesture(target, START if is_preview and previews else None)
        if is_preview or shows:
            self._player.pause()
        if is_preview:
            self._player.seek(END)

    def end_gesture(self) -> None:
        gesture = self._gesture
        if gesture is None:
            return
        gesture.is_let_go = True
        if gesture.waiting:
            self.change(*gesture.waiting)
        self._gesture = None
        if gesture.returns_to:
            self._player.seek(gesture.returns_to)

    def forget_history(self) -> None:
        self.past.clear()
        self.future.clear()
        self.changed.emit()

    @property
    def is_held(self) -> bool:
        return self._gesture is not None

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    @property
    def is_waiting(self) -> bool:
        take = self._recorder.take
        return take is not None and take.run.finished and len(take.run) == 1

    def _travel(self, source: deque[Page] | list[Page], sink: deque[Page] | list[Page]) -> None:
        here = self.page
        if source and here and not self._gesture:
            page = source.pop()
            sink.append(here)
            is_same = page.scene.algorithm_id == here.scene.algorithm_id
            take = None if self._has_run_of(page.scene) else self._take(page.scene, may_wait=True)
            if not is_same:
                self._player.depth = len(page.address) - 1
            self._apply(page.scene, take, here.address if is_same else page.address)

    def _catch_up(self) -> None:
        gesture = self._gesture
        if gesture and gesture.waiting and not self._recorder.is_about_to_show:
            waiting, gesture.waiting = gesture.waiting, None
            self.change(*waiting)

    def _has_run_of(self, scene: Scene) -> bool:
        return self._recorder.take is not None and self._recorder.take.scene.has_same_run(scene)

    def _take(self, scene: Scene, may_wait: bool) -> Take:
        run = self._loader.run_or_wait(scene) if may_wait else self._loader.run(scene)
        return Take(scene, self._loader.table(scene), run)

    def _remember(self) -> None:
        if page := self.page:
            self.past.append(page)
        self.future.clear()

    def _apply(self, scene: Scene, take: Take | None, address: Address) -> None:
        if take is not None:
            self._show(take, address, patient=True)
            return
        self.scene = scene
        self.noted.emit(None)
        self._player.restyle(scene)
        self.changed.emit()

    def _show(self, take: Take, address: Address, patient: bool) -> None:
        self.scene = take.scene
        self.noted.emit(take.run.algorithm.caution(take.run.data, take.run.parameters))
        self._recorder.record(take, address, patient)
        self.changed.emit()
