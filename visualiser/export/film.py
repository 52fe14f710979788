"""A storyboard in time: the frames that the GIF and the video share, and how long each stays."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from PySide6.QtGui import QImage

from algorithms.core.messages import authored
from visualiser.export.narration import narrations
from visualiser.export.request import Progress, Work
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Shot, Storyboard
from visualiser.workspace import MOTION_MS

# As fast as subtitles go, after a moment to look at the picture.
LETTERS_A_SECOND, GLANCE_MS = 20, 800
# A Japanese letter takes as long to read as this many Latin ones.
WIDE_LETTER = 2.5
# Of a sentence that has been read before, only the numbers need reading again.
SHARE_READ_AGAIN = 0.2
ENDING_MS = 2000

# Takes a picture and the milliseconds that it stays for, and yields wherever it can pause.
Recording = Callable[[QImage, int], Iterable[None]]


def play(
    board: Storyboard, frame_ms: int, record: Recording, size: tuple[int, int] | None = None
) -> Work:
    """Every time is a whole number of frames."""
    request, read = board.request, set[str]()
    moving_frames = round(MOTION_MS / max(request.speed, 1) / frame_ms) * request.has_motion
    with Slide(board, size) as slide:
        for shot in board.shots:
            progress = Progress(shot.number, len(board.shots))
            yield from slide.turn_to(shot, with_transition=moving_frames > 0)
            for _ in slide.transition(moving_frames):
                yield from (progress for _ in record(slide.image(), frame_ms))
            if request.is_lecture:
                # Each stop was chosen to be talked about.
                read.clear()
            ms = _reading_ms(_words(board, shot, slide), read) + ENDING_MS * (
                shot is board.shots[-1]
            )
            frames = max(1, round(ms / request.speed / frame_ms))
            yield from (progress for _ in record(slide.image(), frames * frame_ms))


def _words(board: Storyboard, shot: Shot, slide: Slide) -> Iterator[str]:
    yield from (own.caption for own in narrations(slide.position))
    if poll := shot.act.page.poll:
        own_shots = [own for own in board.shots if own.act is shot.act]
        if shot is own_shots[0]:
            yield from (str(authored(own)) for own in (poll.question, *poll.choices))
        if shot is own_shots[-1]:
            yield str(authored(poll.answer))


def _reading_ms(texts: Iterable[str], read: set[str]) -> float:
    """Adds their sentences to those that have been `read`."""
    letters = 0.0
    for sentence in (own for text in texts for own in re.split(r"\. |。", text)):
        wording = re.sub(r"[\d\W]+", " ", sentence)
        length = sum(
            WIDE_LETTER if unicodedata.east_asian_width(own) == "W" else 1 for own in sentence
        )
        letters += length * (SHARE_READ_AGAIN if wording in read else 1)
        read.add(wording)
    return GLANCE_MS + 1000 * letters / LETTERS_A_SECOND
