"""The `.chalk` file: a list of scenes with their data. docs/chalk-format.md describes it."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from algorithms.core.messages import InputError, Message, msg, sentences
from visualiser.saving import unreadable, write_atomically
from visualiser.scenes.chalk import layout
from visualiser.scenes.chalk.packing import pack
from visualiser.scenes.chalk.unpacking import unpack
from visualiser.scenes.scene import Page

__all__ = ["MAX_BYTES", "SUFFIX", "contents", "decode", "encode", "read", "write"]

SUFFIX = ".chalk"
MAX_BYTES = 1_000_000_000
# Indenting takes a second copy, and no one reads a file this large by eye.
_MOST_INDENTED = 10_000_000
_NOT_JSON = (msgspec.DecodeError, UnicodeError, RecursionError)


def read(path: Path) -> list[Page]:
    return decode(contents(path), path.name)


def write(path: Path, pages: Sequence[Page]) -> None:
    write_atomically(path, encode(pages, path.name))


def contents(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(msg("{file} is a folder or a device. Choose a file.", file=str(path)))
        if size > MAX_BYTES:
            raise InputError(sentences(_unopened(path.name), _too_large()))
        with _memory(path.name):
            return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


def encode(pages: Sequence[Page], name: str) -> bytes:
    """Messages call the file `name`."""
    with _memory(name):
        try:
            saved = pack(pages)
            # Better to refuse now, while the work is still open, than when it is next needed.
            scenes = msgspec.json.encode(saved.scenes, enc_hook=_plain)
            msgspec.json.decode(scenes, type=layout.Scenes)
            data = msgspec.json.encode(saved, enc_hook=_plain)
            if len(data) > MAX_BYTES:
                raise InputError(_too_large())
        except (InputError, msgspec.ValidationError, UnicodeError) as error:
            unsaved = msg("{file} can't be written.", file=name)
            raise InputError(sentences(unsaved, _cause(error))) from None
        return msgspec.json.format(data) + b"\n" if len(data) <= _MOST_INDENTED else data


def decode(data: bytes, name: str) -> list[Page]:
    # Windows editors add a byte-order mark.
    data = data.removeprefix(codecs.BOM_UTF8)
    with _memory(name):
        try:
            return unpack(msgspec.json.decode(data, type=layout.SavedFile))
        except (InputError, *_NOT_JSON) as error:
            raise InputError(sentences(_unopened(name), _fault(data, error))) from None


def _fault(data: bytes, error: Exception) -> Message:
    if not data.strip():
        return msg("It is empty. Choose another file.")
    foreign = msg("It is not a Chalkstep file. Choose one that Chalkstep saved.")
    try:
        heading = msgspec.json.decode(data, type=layout.Heading)
    except _NOT_JSON as slip:
        if not data.lstrip().startswith(b"{"):
            return foreign
        return sentences(
            msg("It is cut short or damaged. Use another copy of it."), _where(data, slip)
        )
    if heading.format != layout.FORMAT:
        return foreign
    if isinstance(heading.version, int) and heading.version > layout.VERSION:
        return msg(
            "A newer Chalkstep saved it: its format is version {theirs}, and this one reads up to "
            "version {ours}. Update Chalkstep.",
            theirs=heading.version,
            ours=layout.VERSION,
        )
    remedy = msg("If the file was edited, undo that. Otherwise use another copy of it.")
    return sentences(_cause(error), remedy)


def _where(data: bytes, slip: Exception) -> Message | None:
    """For whoever writes a lesson in a text editor."""
    if found := re.search(r"\(byte (\d+)\)", str(slip)):
        line = data.count(b"\n", 0, int(found[1])) + 1
        return msg("If it was edited, look at line {line} and the one before.", line=str(line))
    return None


def _cause(error: Exception) -> Message:
    if isinstance(error, InputError):
        return error.message
    return msg("Part of it is not valid: {detail}.", detail=str(error)[:200])


def _unopened(name: str) -> Message:
    return msg("{file} can't be opened.", file=name)


def _too_large() -> Message:
    return msg(
        "It is larger than the limit of {limit} MB. Keep fewer or smaller tables in one file.",
        limit=MAX_BYTES // 10**6,
    )


def _plain(value: Any) -> Any:
    """A drag or a Python caller may have left numpy's own numbers and strings in a scene."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise NotImplementedError(type(value))


@contextmanager
def _memory(name: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(
            msg("{file} is too large for the memory. Close other programs first.", file=name)
        ) from None
