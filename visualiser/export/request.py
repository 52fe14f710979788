"""What is to be exported, and how a writer says how far it has got. No Qt."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from algorithms.core.messages import InputError, msg
from visualiser.scenes.scene import END, Address, Page

if TYPE_CHECKING:
    from visualiser.playback.recorder import Take
    from visualiser.workspace import Workspace

SMALLEST_SIDES, LONGEST_SIDE = (320, 180), 8192
USUAL_FRAMES, FEWEST_FRAMES, MOST_FRAMES = 120, 2, 10_000
DEEPEST = 9
SLOWEST, FASTEST = 0.1, 20


@dataclass(frozen=True)
class Request:
    # A format that holds one step or one result takes the first of these.
    pages: tuple[Page, ...]
    path: Path
    # Of a picture. Left out, it shows the last step, and a scene file keeps the page's own.
    step: Address | None = None
    # Both ends are included. Left out, they are the run's own.
    first: Address | None = None
    last: Address | None = None
    # How many levels of finer steps are shown.
    depth: int = 0
    # More steps than this are thinned. Transitions don't count.
    most_frames: int = USUAL_FRAMES
    # A lecture is shown by its pages' stops, and not by a range of steps.
    is_lecture: bool = False
    size: tuple[int, int] = (1920, 1080)
    theme: str = "light"
    projector: bool = False
    # Of a film. At 2, each step stays for half of the time that its caption takes to read.
    speed: float = 1.0
    has_motion: bool = True
    # From a window: a run that need not be computed again, and whose chart and row to show.
    recorded: Take | None = None
    like: Workspace | None = None

    def __post_init__(self) -> None:
        _check_size(self.size)
        if not 0 <= self.depth <= DEEPEST:
            raise InputError(msg("Give a depth from 0 to {most}.", most=DEEPEST))
        if not FEWEST_FRAMES <= self.most_frames <= MOST_FRAMES:
            raise InputError(
                msg("Give from {least} to {most} frames.", least=FEWEST_FRAMES, most=MOST_FRAMES)
            )
        if not SLOWEST <= self.speed <= FASTEST:
            raise InputError(
                msg("Give a speed from {least} to {most}.", least=SLOWEST, most=FASTEST)
            )


class Progress(NamedTuple):
    done: int
    # 0 while the run is still being computed.
    total: int


# Whoever drives it may stop between any two yields, by closing it.
Work = Generator[Progress]


def typed_address(text: str) -> Address:
    if not re.fullmatch(r"(\d{1,9}|last)(\.(\d{1,9}|last))*", text):
        raise InputError(msg("Give an index (0), a path into it (3.12), or last."))
    return tuple(END[0] if part == "last" else int(part) for part in text.split("."))


def typed_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[x×X](\d{1,9})", text)
    _check_size(size := (int(found[1]), int(found[2])) if found else (0, 0))
    return size


def _check_size(size: tuple[int, int]) -> None:
    if size[0] < SMALLEST_SIDES[0] or size[1] < SMALLEST_SIDES[1] or max(size) > LONGEST_SIDE:
        raise InputError(
            msg(
                "Give WIDTHxHEIGHT, such as 1920x1080: from {least}, and up to {most} a side.",
                least="x".join(map(str, SMALLEST_SIDES)),
                most=LONGEST_SIDE,
            )
        )
