"""Spare copies of unsaved work, which the next start offers back after a crash.

A copy is one line that says which file the work belongs to, and then a `.chalk` file. The two are
replaced together, so that recovered work can never be saved over the wrong file.
"""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from visualiser.saving import unwritable, write_atomically
from visualiser.scenes import chalk
from visualiser.scenes.scene import Page

SUFFIX = ".spare"
_LONGEST_LINE = 200_000


class _Label(msgspec.Struct):
    # As bytes, because a path need not be valid Unicode.
    original: bytes | None


class Recovery:
    """One window's spare copy. `name` is that window's own, and fit to be a file's name."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / f"{name}{SUFFIX}"
        self._lock = threading.Lock()

    def keep(self, pages: Sequence[Page], original: Path | None) -> None:
        """May be called from any thread."""
        label = _Label(os.fsencode(original.absolute()) if original else None)
        with self._lock:
            data = msgspec.json.encode(label) + b"\n" + chalk.encode(pages, self._path.name)
            try:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(self._path, error) from error
            write_atomically(self._path, data, private=True)

    def discard(self) -> None:
        """Waits for a `keep` that is under way, which would otherwise bring the copy back."""
        with self._lock:
            _remove(self._path)


@dataclass(frozen=True)
class Abandoned:
    path: Path
    # The file that the work was opened from or last saved to.
    original: Path | None
    saved_at: datetime

    def pages(self) -> list[Page]:
        return chalk.decode(chalk.contents(self.path).partition(b"\n")[2], self.path.name)

    def discard(self) -> None:
        _remove(self.path)


def abandoned(folder: Path, is_running: Callable[[str], bool]) -> list[Abandoned]:
    """The copies of windows that are gone, newest first."""
    found = []
    # A folder or a copy that can't be read must not stop the program from starting.
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                if path.is_file() and not is_running(path.stem):
                    saved_at = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                    found.append(Abandoned(path, _original(path), saved_at))
    return sorted(found, key=lambda copy: copy.saved_at, reverse=True)


def _original(path: Path) -> Path | None:
    with path.open("rb") as file, suppress(ValueError, RecursionError):
        if original := msgspec.json.decode(file.readline(_LONGEST_LINE), type=_Label).original:
            return Path(os.fsdecode(original))
    return None


def _remove(path: Path) -> None:
    # At worst the work is offered once more, which is no reason to fail a save or a close.
    with suppress(OSError):
        path.unlink()
