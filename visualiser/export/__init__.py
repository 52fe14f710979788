"""Writes a scene or a lecture to a file. The file's suffix picks the format."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO, Literal

from algorithms.core.messages import InputError, Message, msg
from visualiser.export.request import Progress, Request, Work
from visualiser.export.storyboard import Storyboard, many_steps, one_step, unplayed
from visualiser.saving import atomic_file

Writer = Callable[[Storyboard, BinaryIO], Work]


@dataclass(frozen=True)
class Format:
    title: Message
    about: Message
    holds: Literal["step", "steps", "result", "scene"]
    # These are named, and imported only when they are used, because most of them need Qt.
    writer: str
    check: str = ""


FORMATS = {
    ".png": Format(msg("Picture"), msg("One step, for a slide."), "step", "picture:write"),
    ".svg": Format(msg("Vector picture"), msg("One step, sharp at any size."), "step", "svg:write"),
    ".pdf": Format(
        msg("Handout"), msg("The steps, with their captions and formulas."), "steps", "pdf:write"
    ),
    ".gif": Format(
        msg("Animation"), msg("The steps in a loop that plays by itself."), "steps", "gif:write"
    ),
    ".mp4": Format(
        msg("Video"),
        msg("The steps as a video, for slides and browsers."),
        "steps",
        "video:write",
        "video:check",
    ),
    ".html": Format(
        msg("Web page"),
        msg("One file that plays the steps in any browser, with nothing to install."),
        "steps",
        "page:write",
    ),
    ".py": Format(
        msg("Python script"),
        msg("Fits the same model with the usual library, and prints its result beside ours."),
        "result",
        "plain:write_script",
    ),
    ".csv": Format(
        msg("Table"),
        msg("The rows with their clusters or predictions, for a spreadsheet."),
        "result",
        "plain:write_rows",
    ),
    ".chalk": Format(
        msg("Scene"), msg("Opens in Chalkstep, with its data."), "scene", "plain:write_scene"
    ),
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


def check(request: Request) -> None:
    """Refuses what the format can't do, before any slow work."""
    kind = format_of(request.path)
    if kind.check:
        resolve_name(f"{__name__}.{kind.check}")(request)
    if kind.holds in ("step", "steps"):
        from visualiser.export.slides import check_font

        check_font()


def exporting(request: Request) -> Generator[Progress, None, Message | None]:
    """Returns the note that steps were left out, if any were. Closing it early leaves no file."""
    kind = format_of(request.path)
    check(request)
    plan = {"steps": many_steps, "scene": unplayed}.get(kind.holds, one_step)
    with atomic_file(request.path) as file:
        board = yield from plan(request)
        write: Writer = resolve_name(f"{__name__}.{kind.writer}")
        yield from write(board, file)
    return board.note


def export(request: Request) -> None:
    """All at once, for a caller that shows no progress."""
    for _ in exporting(request):
        pass
