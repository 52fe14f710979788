"""An animated GIF, written a frame at a time. Pillow's own `save` would hold all of them.

A frame holds only the pixels that changed, with a palette of its own. Its commonest colours are
kept exactly, so that the paper and the pale regions don't flicker.
"""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage

from visualiser.export.film import play
from visualiser.export.request import Work
from visualiser.export.storyboard import Storyboard

FRAME_MS = 60
# The format counts hundredths of a second in 16 bits.
LONGEST_MS = 655_350
# A palette's first place means "unchanged", the next are exact, and the rest are shared.
UNCHANGED, EXACT_COLOURS, COLOURS = 0, 79, 256
PIXELS_COUNTED = 8000
KEEP_LAST_FRAME = 1

Pixels = NDArray[np.uint32]


def write(board: Storyboard, file: BinaryIO) -> Work:
    reel = _Reel(file, board.request.size, str(board.note or ""))
    yield from play(board, FRAME_MS, reel.add)
    reel.end()


class _Reel:
    def __init__(self, file: BinaryIO, size: tuple[int, int], comment: str) -> None:
        self._file = file
        header, _ = GifImagePlugin.getheader(
            Image.new("P", size), info={"loop": 0, "comment": comment}
        )
        file.writelines(header)
        # No opaque pixel is 0, so all of the first frame counts as changed.
        self._shown: Pixels = np.zeros(size[::-1], np.uint32)
        self._image = QImage()
        self._place_of = np.zeros(1 << 24, np.uint8)
        # A frame waits to be written until it is known how long it stays.
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._ms = 0

    def add(self, image: QImage, ms: int) -> Iterator[None]:
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(self._shown.shape)
        changed = pixels != self._shown
        # The array is a view, and so needs its image to live.
        self._shown, self._image = pixels, image
        if len(rows := np.flatnonzero(changed.any(axis=1))):
            self._flush()
            columns = np.flatnonzero(changed.any(axis=0))
            box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            self._waiting = self._patch(pixels[box], changed[box]), (int(columns[0]), int(rows[0]))
        self._ms += ms
        yield

    def end(self) -> None:
        self._flush()
        self._file.write(b";")

    def _flush(self) -> None:
        if self._waiting:
            chunks = GifImagePlugin.getdata(
                *self._waiting,
                duration=min(self._ms, LONGEST_MS),
                transparency=UNCHANGED,
                disposal=KEEP_LAST_FRAME,
                include_color_table=True,
            )
            self._file.writelines(chunks)
            # Pillow keeps this list on a class, which only a full collection would free.
            chunks.clear()
        self._ms = 0

    def _patch(self, pixels: Pixels, changed: NDArray[np.bool_]) -> Image.Image:
        colours = pixels[changed] & np.uint32(0xFFFFFF)
        # An odd stride, so that it seldom keeps to a few columns.
        seen, counts = np.unique(colours[:: len(colours) // PIXELS_COUNTED | 1], return_counts=True)
        exact = seen[np.argsort(-counts, kind="stable")[:EXACT_COLOURS]]
        self._place_of[exact] = np.arange(1, len(exact) + 1)
        places = self._place_of.take(colours)
        self._place_of[exact] = 0
        palette = bytes(3) + _strip(exact).tobytes()
        if len(others := np.flatnonzero(places == 0)):
            shared = _strip(colours[others]).quantize(
                COLOURS - 1 - len(exact), Image.Quantize.FASTOCTREE
            )
            places[others] = np.asarray(shared)[0] + 1 + len(exact)
            palette += bytes(shared.getpalette() or ())
        indices = np.full(pixels.shape, UNCHANGED, np.uint8)
        indices[changed] = places
        patch = Image.fromarray(indices)
        patch.putpalette(palette[: 3 * COLOURS])
        return patch


def _strip(colours: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX")
