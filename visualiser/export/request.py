"""What is to be exported, and how a writer says how far it has got. No Qt."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from visualiser.scenes.scene import Address, Page

SMALLEST_SIDES, LONGEST_SIDE = (320, 180), 8192
USUAL_FRAMES, FEWEST_FRAMES, MOST_FRAMES = 120, 2, 10_000
DEEPEST = 9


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


class Progress(NamedTuple):
    done: int
    # 0 while the run is still being computed.
    total: int


# Whoever drives it may stop between any two yields, by closing it.
Work = Generator[Progress, None, None]
