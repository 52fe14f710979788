"""Writes a file so that a crash or a full disk leaves the old one whole, and words disk errors."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from algorithms.core.messages import InputError, Message, msg, sentences

_NO_FOLDER = msg("Its folder doesn't exist. Make that folder, or choose another.")
_NOT_ALLOWED = msg("Its folder is read-only, or another program has it open. Choose another place.")
_FULL = msg("The disk is full. Free some space, or choose another disk.")
_REASONS = {
    errno.ENOENT: _NO_FOLDER,
    errno.ENOTDIR: _NO_FOLDER,
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.EROFS: _NOT_ALLOWED,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.ENAMETOOLONG: msg("Its name is too long. Choose a shorter one."),
}


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Only its owner may read a `private` file."""
    with atomic_file(path, private=private) as file:
        file.write(data)


@contextmanager
def atomic_file(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A draft that becomes `path` if the block ends well. A bad place is refused on entry."""
    try:
        # Replacing a link itself would leave the file that it points to out of date.
        target = Path(os.path.realpath(path))
        kept = _permissions(target, path)
        with _draft_of(target, 0o600 if private else kept) as file:
            yield file
    except OSError as error:
        raise unwritable(path, error) from error


def is_same_file(first: Path, second: Path) -> bool:
    """Under any name: through a link, or in other letter case."""
    with suppress(OSError):
        return first.samefile(second)
    return False


def unwritable(path: Path, error: OSError) -> InputError:
    other = msg("The system says: {reason}. Choose another name or place.", reason=error.strerror)
    return _refusal(path, _REASONS.get(error.errno or 0, other))


def unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(
            msg("There is no file {file}. Check its name and its folder.", file=str(path))
        )
    return InputError(
        msg(
            "{file} can't be read ({reason}). Close it in other programs, and check that you are "
            "allowed to open it.",
            file=path.name,
            reason=error.strerror,
        )
    )


def _refusal(path: Path, reason: Message) -> InputError:
    return InputError(sentences(msg("{file} can't be written.", file=str(path)), reason))


def _permissions(target: Path, path: Path) -> int | None:
    """Those of the file that is there already, provided that it may be replaced."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise _refusal(path, msg("It is a folder or a device. Give the name of a file."))
    # A rename asks the folder alone, and so would go straight over a protected file.
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise _refusal(path, msg("It is read-only. Choose another name."))
    return stat.S_IMODE(mode)


@contextmanager
def _draft_of(target: Path, mode: int | None) -> Iterator[BinaryIO]:
    # Not by tempfile, whose files ignore the umask.
    draft = target.with_name(f".chalkstep-{os.urandom(8).hex()}.tmp")
    at_most = 0o666 if mode is None else mode
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, at_most)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            # Memory sticks and some network drives have no permissions to set.
            with suppress(OSError):
                draft.chmod(mode)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
