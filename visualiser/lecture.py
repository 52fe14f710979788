"""Scenes in an order, and the way through them with a clicker's two keys.

A page is a snapshot. Moving a slider in class changes the scene on show, and never the page.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QObject, Signal

from algorithms.core.messages import Text, authored, msg
from visualiser.editor import Editor
from visualiser.playback.player import Player
from visualiser.playback.position import Position
from visualiser.scenes.scene import END, MAX_SCENES, MAX_STOPS, Address, Page, Poll

# In steps, for the next key moment.
FARTHEST_LOOK = 2_000


def name_of(page: Page) -> Text:
    if page.title:
        return authored(page.title)
    scene = page.scene
    return msg(
        "{algorithm}, {data}", algorithm=scene.algorithm.title, data=authored(scene.source.title)
    )


class Lecture(QObject):
    # The pages, or which is chosen.
    changed = Signal()
    # A page has just been opened.
    turned = Signal()
    poll_changed = Signal()
    chart_wanted = Signal()

    def __init__(self, editor: Editor, player: Player, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._player = editor, player
        # With none, the window holds one scene and no lecture.
        self.pages: list[Page] = []
        self.chosen = 0
        # What was predicted in the page's poll, and whether its answer is out.
        self.picked: int | None = None
        self.is_revealed = False
        player.moved.connect(self._moved)

    @property
    def page(self) -> Page | None:
        """The chosen one, for as long as its algorithm and its data are on show."""
        if not self.pages or self._player.take is None:
            return None
        page, scene = self.pages[self.chosen], self._player.take.scene
        is_on = (page.scene.algorithm_id, page.scene.source) == (scene.algorithm_id, scene.source)
        return page if is_on else None

    @property
    def poll(self) -> Poll | None:
        return self.page.poll if self.page else None

    @property
    def chart(self) -> str | None:
        """The one that the chosen page, or its poll's answer, asks for."""
        if not self.pages:
            return None
        page = self.pages[self.chosen]
        return (page.poll.chart if page.poll and self.is_revealed else "") or page.chart

    @property
    def is_concealing(self) -> bool:
        return self.poll is not None and not self.is_revealed

    @property
    def draft(self) -> Page | None:
        """The scene on show, if no page has it."""
        page = self._editor.page
        is_kept = page is None or any(own.scene == page.scene for own in self.pages)
        return None if is_kept or not self.pages else page

    @property
    def has_next(self) -> bool:
        return self.chosen + 1 < len(self.pages)

    # Making one.

    def load(self, pages: list[Page], chosen: int = 0) -> None:
        """The editor has the chosen page open already."""
        self.pages, self.chosen = list(pages), chosen
        self._opened()

    def add(self, page: Page) -> None:
        """After the chosen one."""
        if len(self.pages) >= MAX_SCENES:
            self._editor.noted.emit(msg("A lecture holds up to {n} scenes.", n=MAX_SCENES))
            return
        place = self.chosen + bool(self.pages)
        self.load([*self.pages[:place], page, *self.pages[place:]], place)

    def edit(self, **changes: Any) -> None:
        self.pages[self.chosen] = replace(self.pages[self.chosen], **changes)
        self.changed.emit()

    def update(self, page: Page) -> None:
        """The chosen page takes this scene, and keeps its words."""
        old = self.pages[self.chosen]
        stops = old.stops if old.scene.algorithm_id == page.scene.algorithm_id else ()
        chart = page.chart or old.chart
        self.edit(scene=page.scene, address=page.address, chart=chart, stops=stops)
        self.poll_changed.emit()

    def move(self, old: int, new: int) -> None:
        order = list(range(len(self.pages)))
        order.insert(new, order.pop(old))
        self.pages, self.chosen = [self.pages[own] for own in order], order.index(self.chosen)
        self.changed.emit()

    def remove(self) -> None:
        """Its scene stays on show if it was the only one."""
        del self.pages[self.chosen]
        if self.pages:
            self.turn_to(min(self.chosen, len(self.pages) - 1))
        else:
            self.load([])

    def stop_here(self) -> Address | None:
        """The page's stop at the step on show, if it has one."""
        position, stops = self._player.position, self.page.stops if self.page else ()
        here = (position.address, self._player.place) if position else ()
        return next((own for own in stops if own in here), None)

    def toggle_stop(self) -> None:
        if (page := self.page) is None:
            return
        if (marked := self.stop_here()) is not None:
            self.edit(stops=tuple(own for own in page.stops if own != marked))
        elif len(page.stops) < MAX_STOPS:
            # The earliest is where the page opens, or the clicker would never come to it.
            first, *stops = sorted({page.address, *page.stops, self._player.place}, key=_in_order)
            self.edit(address=first, stops=tuple(stops or [first]))

    # Giving one.

    def turn_to(self, chosen: int, at_its_end: bool = False) -> None:
        self.chosen, page = chosen, self.pages[chosen]
        address = _last_stop(page) if at_its_end else page.address
        self.picked, self.is_revealed = None, at_its_end
        self._editor.open(replace(page, address=address), may_wait=True)
        self._opened(at_its_end)

    def advance(self, way: int, before_turning: Callable[[Callable[[], None]], None]) -> None:
        """To the next stop (1) or the one before (−1), which may be on another page."""
        self._player.arrive()
        page, position = self.page, self._player.position
        if position is None:
            return
        if page and page.stops:
            if stop := self._next_stop(page, position, way):
                self._player.rush_to(stop)
                return
        elif not (position.is_last if way > 0 else position.address <= self._opening(position)):
            self._player.to_key_moment(way)
            return
        if way > 0 and self.is_concealing:
            self._reveal()
        elif 0 <= self.chosen + way < len(self.pages):
            before_turning(partial(self.turn_to, self.chosen + way, at_its_end=way < 0))

    def coming(self) -> Position | None:
        """Where the next press leads, if that is in this run."""
        page, position = self.page, self._player.position
        if position is None:
            return None
        if page and page.stops:
            stop = self._next_stop(page, position, 1)
            return Position.nearest(position.chain[0].run, stop) if stop else None
        ahead = islice(position.onward(1, self._player.depth), FARTHEST_LOOK)
        return next((own for own in ahead if own.is_key), position.neighbour(1, self._player.depth))

    def predict(self, choice: int) -> None:
        """The question is about the page as it was written, so that is what then plays."""
        if (page := self.page) is None or not self.is_concealing:
            return
        if not self._is_as_written(page):
            self.turn_to(self.chosen)
        self.picked = choice
        self.poll_changed.emit()
        self._player.rush_to(_last_stop(page), gently=True)
        self._moved()

    def show_only(self, page: Page | None) -> None:
        """For an export, which goes to each step directly."""
        self.load([page] if page else [])
        self._moved()

    def _opened(self, is_revealed: bool = False) -> None:
        self.picked, self.is_revealed = None, is_revealed
        self.changed.emit()
        self.turned.emit()
        self.chart_wanted.emit()

    def _opening(self, position: Position) -> Address:
        return _resolved(position, self.page.address) if self.page else (0,)

    def _next_stop(self, page: Page, position: Position, way: int) -> Address | None:
        here = position.address
        for stop in sorted((page.address, *page.stops), key=_in_order, reverse=way < 0):
            # The cheap test comes first: finding a finer step may mean growing a tree.
            if min(stop) < 0 or (stop > here if way > 0 else stop[0] <= here[0]):
                found = _resolved(position, stop)
                if found > here if way > 0 else found < here:
                    return stop
        return None

    def _is_as_written(self, page: Page) -> bool:
        return self._editor.scene is None or page.scene.has_same_run(self._editor.scene)

    def _moved(self) -> None:
        page, position = self.page, self._player.position
        if page is None or position is None or not self.is_concealing or self._editor.is_held:
            return
        has_left = self.picked is not None or position.address != self._opening(position)
        is_there = position.address >= _resolved(position, _last_stop(page))
        if has_left and is_there and self._is_as_written(page):
            self._reveal()

    def _reveal(self) -> None:
        self.is_revealed = True
        self.poll_changed.emit()
        if self.poll and self.poll.chart:
            self.chart_wanted.emit()


def _in_order(address: Address) -> tuple[float, ...]:
    return tuple(index if index >= 0 else 2**62 + index for index in address)


def _last_stop(page: Page) -> Address:
    return max(page.stops, key=_in_order, default=END)


def _resolved(position: Position, address: Address) -> Address:
    """A step that isn't recorded yet lies beyond all that are."""
    run = position.chain[0].run
    if not run.finished and not 0 <= address[0] < len(run):
        return (2**62,)
    return Position.nearest(run, address).address
