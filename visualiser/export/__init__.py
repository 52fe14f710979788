"""Writes a scene or a lecture to a file. The file's suffix picks the format."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO, Literal

from algorithms.core.messages import InputError, Message, msg
from visualiser.export.request import Progress, Request, Work
from visualiser.export.storyboard import Storyboard, many_steps, one_step
from visualiser.saving import atomic_file

Writer = Callable[[Storyboard, BinaryIO], Work]


@dataclass(frozen=True)
class Format:
    title: Message
    # Named, and imported only when it is used, because most writers need Qt.
    writer: str
    holds: Literal["step", "steps", "result", "scene"]


FORMATS = {
    ".png": Format(msg("Picture"), "picture:write", "step"),
    ".svg": Format(msg("Vector picture"), "svg:write", "step"),
    ".pdf": Format(msg("Handout"), "pdf:write", "steps"),
    ".gif": Format(msg("Animation"), "gif:write", "steps"),
    ".mp4": Format(msg("Video"), "video:write", "steps"),
    ".html": Format(msg("Web page"), "page:write", "steps"),
    ".py": Format(msg("Python script"), "plain:write_script", "result"),
    ".csv": Format(msg("Rows with their results"), "plain:write_rows", "result"),
    ".chalk": Format(msg("Scene"), "plain:write_scene", "scene"),
}


def format_of(path: Path) -> Format:
    if (found := FORMATS.get(path.suffix.lower())) is None:
        raise InputError(
            msg(
                "{file} can't be written: end its name with one of {suffixes}.",
                file=str(path),
                suffixes=list(FORMATS),
            )
        )
    return found


def exporting(request: Request) -> Generator[Progress, None, Message | None]:
    """Returns the note that steps were left out, if any were. Closing it early leaves no file."""
    kind = format_of(request.path)
    with atomic_file(request.path) as file:
        board = yield from (many_steps if kind.holds == "steps" else one_step)(request)
        write: Writer = resolve_name(f"{__name__}.{kind.writer}")
        yield from write(board, file)
    return board.note


def export(request: Request) -> None:
    """All at once, for a caller that shows no progress."""
    for _ in exporting(request):
        pass
