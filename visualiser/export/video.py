"""An MP4 that slide programs and browsers play. Frames are piped to ffmpeg as they are drawn."""

import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, BinaryIO

from PySide6.QtGui import QImage

from algorithms.core.messages import InputError, msg
from visualiser.export.extra import ffmpeg
from visualiser.export.film import play
from visualiser.export.request import Progress, Request, Work
from visualiser.export.storyboard import Storyboard

FRAME_MS = 40
# Encoding a still picture at the full rate would take most of the time. Players show it the same.
STILL_FRAME_MS = 400
# H.264's level 5.1, beyond which players on Windows give up.
LONGER_SIDE, SHORTER_SIDE = 4096, 2304
# Left to guess, ffmpeg and the player guess different colour spaces.
ENCODING = (
    "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709 "
    "-fps_mode passthrough -c:v libx264 -preset veryfast -crf 21 -bf 0 -g 75 "
    "-movflags +faststart -f mp4"
)


def check(request: Request) -> None:
    ffmpeg()
    if max(request.size) > LONGER_SIDE or min(request.size) > SHORTER_SIDE:
        raise InputError(
            msg(
                "Many players can't show a video larger than {size}. Choose a smaller size.",
                size=f"{LONGER_SIDE}x{SHORTER_SIDE}",
            )
        )


def write(board: Storyboard, file: BinaryIO) -> Work:
    # yuv420p colours pixels in blocks of two by two.
    width, height = (side - side % 2 for side in board.request.size)
    # By its name, because moving the index to the front means reading the file back.
    words = [*f"-v error -y -f ivf -c:v rawvideo -i - {ENCODING}".split(), f"file:{file.name}"]
    with tempfile.TemporaryFile() as complaints:
        encoder = _start(words, complaints.fileno())
        pipe = encoder.stdin
        assert pipe is not None
        try:
            # If ffmpeg has gone, its status and its own words say more than the pipe's error.
            with suppress(BrokenPipeError):
                stream = _Stream(pipe, width, height)
                yield from play(board, FRAME_MS, stream.add, (width, height))
            with suppress(OSError):
                pipe.close()
            while not _has_ended(encoder):
                yield Progress(len(board.shots), len(board.shots))
        finally:
            encoder.kill()
            encoder.wait()
            with suppress(OSError):
                pipe.close()
        if encoder.returncode:
            complaints.seek(0)
            said = complaints.read(400).decode(errors="replace").strip().partition("\n")[0]
            raise _failure(said or str(encoder.returncode))


class _Stream:
    """Raw pixels in IVF, the plainest container that gives each frame a time of its own."""

    def __init__(self, pipe: IO[bytes], width: int, height: int) -> None:
        self._pipe, self._ms = pipe, 0
        rate = 1000 // FRAME_MS
        self._send(struct.pack("<4sHH4sHHIIQ", b"DKIF", 0, 32, b"BGRA", width, height, rate, 1, 0))

    def add(self, image: QImage, ms: int) -> Iterator[None]:
        """The picture is sent again at the end of its time, or a last one would be cut short."""
        for later in sorted({*range(0, ms, STILL_FRAME_MS), ms - FRAME_MS}):
            self._send(struct.pack("<IQ", image.sizeInBytes(), (self._ms + later) // FRAME_MS))
            self._send(image.constBits())
            yield
        self._ms += ms

    def _send(self, data: bytes | bytearray | memoryview) -> None:
        try:
            self._pipe.write(data)
        except OSError as error:
            # Windows has another error for this.
            raise BrokenPipeError from error


def _start(words: list[str], complaints: int) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [ffmpeg(), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=complaints,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise _failure(str(error)) from error


def _has_ended(encoder: subprocess.Popen[bytes]) -> bool:
    with suppress(subprocess.TimeoutExpired):
        encoder.wait(0.01)
    return encoder.returncode is not None


def _failure(reason: str) -> InputError:
    return InputError(
        msg(
            "ffmpeg could not make the video ({reason}). Check that the disk has room, or export "
            "a .gif.",
            reason=reason,
        )
    )
