"""Runs an export's scenes, and lists the steps that it will show. No Qt."""

from collections.abc import Generator
from dataclasses import dataclass

from algorithms.core.messages import Message, Text, authored, msg
from algorithms.core.run import Run
from algorithms.core.table import Table
from visualiser.export.request import Progress, Request
from visualiser.export.selection import Selection, in_range, thinned
from visualiser.playback.position import Position
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import END, START, Address, Page


@dataclass(frozen=True, eq=False)
class Act:
    """A page, with its finished run."""

    page: Page
    table: Table
    run: Run

    @property
    def title(self) -> Text:
        return authored(self.page.title) if self.page.title else self.run.algorithm.title


@dataclass(frozen=True, eq=False)
class Shot:
    """One step to show. It holds no `Position`, which would keep finer steps in memory."""

    act: Act
    address: Address
    # Its place in the storyboard, from 0.
    number: int


@dataclass(frozen=True, eq=False)
class Storyboard:
    request: Request
    shots: tuple[Shot, ...]
    # Says that steps were left out, if any were. The export must show it.
    note: Message | None = None

    @property
    def title(self) -> Text:
        return self.shots[0].act.title


def one_step(request: Request) -> Generator[Progress, None, Storyboard]:
    act = yield from _perform(request.pages[0], request)
    address = Position.exactly(act.run, request.step or END).address
    return Storyboard(request, (Shot(act, address, 0),))


def unplayed(request: Request) -> Generator[Progress, None, Storyboard]:
    """A scene file needs its run only to find a step in it."""
    if request.step:
        return (yield from one_step(request))
    Loader().run(request.pages[0].scene)
    return Storyboard(request, ())


def many_steps(request: Request) -> Generator[Progress, None, Storyboard]:
    if request.is_lecture:
        return (yield from _lecture(request))
    act = yield from _perform(request.pages[0], request)
    first, last = request.first or START, request.last or END
    chosen = yield from _waiting(in_range(act.run, first, last, request.depth, request.most_frames))
    shots = tuple(Shot(act, address, number) for number, address in enumerate(chosen.addresses))
    return Storyboard(request, shots, _note(chosen))


def _lecture(request: Request) -> Generator[Progress, None, Storyboard]:
    stops: list[tuple[Act, Address]] = []
    ends: list[int] = []
    for page in request.pages:
        act = yield from _perform(page, request)
        ends.append(len(stops))
        stops += [(act, address) for address in _stops(act)]
        ends.append(len(stops) - 1)
    kept = [stops[place] for place in thinned(len(stops), ends, request.most_frames)]
    shots = tuple(Shot(act, address, number) for number, (act, address) in enumerate(kept))
    return Storyboard(request, shots, _note(Selection([own for _, own in kept], len(stops))))


def _stops(act: Act) -> list[Address]:
    """Where a clicker stops."""
    opening = Position.nearest(act.run, act.page.address)
    if not act.page.stops:
        return [opening.address, *(own.address for own in opening.onward(1, 0) if own.is_key)]
    stops = {Position.nearest(act.run, stop).address for stop in act.page.stops}
    return [opening.address, *sorted(own for own in stops if own > opening.address)]


def _perform(page: Page, request: Request) -> Generator[Progress, None, Act]:
    take = request.recorded
    if take and take.run.finished and take.scene is page.scene:
        return Act(page, take.table, take.run)
    loader = Loader()
    run = yield from _waiting(loader.run(page.scene).record())
    return Act(page, loader.table(page.scene), run)


def _waiting[T](work: Generator[None, None, T]) -> Generator[Progress, None, T]:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
        yield Progress(0, 0)


def _note(chosen: Selection) -> Message | None:
    counts = {"shown": len(chosen.addresses), "count": chosen.count}
    if not chosen.is_exact:
        return msg("Thinned: {shown} of at least {count} steps are shown.", **counts)
    if len(chosen.addresses) < chosen.count:
        return msg("Thinned: {shown} of {count} steps are shown.", **counts)
    return None
