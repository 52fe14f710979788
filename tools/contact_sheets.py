"""Labelled pictures of the real window, to look over: `python -m tools.contact_sheets FOLDER`."""

import argparse
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QStandardPaths
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from algorithms import catalogue
from algorithms.core.run import Run
from visualiser.display import application
from visualiser.i18n import LANGUAGES, use_language
from visualiser.layers.easel import Easel
from visualiser.playback.position import Position
from visualiser.scenes.scene import Address, Page, Scene
from visualiser.theme import PALETTES, Theme
from visualiser.window import Window
from visualiser.workspace import Mode


class Arrangement(NamedTuple):
    size: tuple[int, int]
    mode: Mode
    pixel_ratio: int = 1


ARRANGEMENTS = {
    "laptop": Arrangement((1366, 768), "desk"),
    "projector": Arrangement((1920, 1080), "projector"),
    "dense": Arrangement((1366, 768), "desk", 2),
}
# `finer` is one of each kind of finer step, and `charts` is every chart beside the stage.
STEPS = ("first", "middle", "last", "finer", "charts")
# Across and down a sheet.
WINDOWS, CHARTS = (2, 2), (3, 3)
LAYOUT_PASSES = 6

Tile = tuple[str, QImage]


def finer_steps(run: Run) -> list[Address]:
    """One of each kind. Another algorithm's run has sheets of its own, so it is entered once."""
    found: dict[tuple[type, ...], Address] = {}

    def visit(outer: Position) -> None:
        if (first := outer.into()) is None:
            return
        count = len(first.steps)
        is_run = isinstance(first.steps, Run)
        for index in (count // 2,) if is_run else (count // 2, 0, count - 1):
            inner = Position(first.steps, index, outer)
            kind = tuple(type(own.step) for own in inner.chain)
            if found.setdefault(kind, inner.address) == inner.address and not is_run:
                visit(inner)

    for index in {type(run[index]): index for index in reversed(range(len(run)))}.values():
        visit(Position(run, index))
    return sorted(found.values())


def _picture(window: Window, part: QWidget) -> QImage:
    # Each pass settles one level of nested layouts, and can start a slow chart.
    for _ in range(LAYOUT_PASSES):
        QApplication.processEvents()
        window.wait(charts=True)
    image = window.grab(QRect(part.mapTo(window, QPoint()), part.size())).toImage()
    image.setDevicePixelRatio(1)
    return image


def _windows(window: Window, steps: Sequence[str]) -> Iterator[Tile]:
    last = window.step_count - 1
    named = {"first": 0, "middle": (last + 1) // 2, "last": last}
    addresses: list[Address] = [(index,) for name, index in named.items() if name in steps]
    for address in addresses + (finer_steps(window.run) if "finer" in steps else []):
        window.seek(*address)
        yield f"step {'.'.join(map(str, address))}", _picture(window, window)


def _charts(window: Window) -> Iterator[Tile]:
    window.seek(-1)
    for pane in (window.workspace.upper_pane, window.workspace.lower_pane):
        for companion in pane.companions if pane.isVisible() else ():
            pane.pick(companion)
            yield companion.title.template, _picture(window, pane)


def _sheet(tiles: Sequence[Tile], across: int) -> QImage:
    width, height = (
        max(side(image) for _, image in tiles) for side in (QImage.width, QImage.height)
    )
    theme = Theme("dark", max(1.0, width / 1000))
    gap, band = theme.px(6), theme.px(26)
    width, height, across = width + gap, height + band, min(across, len(tiles))
    sheet = QImage(width * across, height * -(-len(tiles) // across), QImage.Format.Format_RGB32)
    sheet.fill(theme.colour("rule"))
    with QPainter(sheet) as painter:
        for place, (words, image) in enumerate(tiles):
            x, y = place % across * width, place // across * height
            Easel(painter, theme).write(words, x + gap, y + band / 2, "strong", room=width - gap)
            painter.drawImage(x, y + band, image)
    return sheet


def _save(tiles: Iterator[Tile], shape: tuple[int, int], folder: Path, names: list[str]) -> None:
    labelled = [(" · ".join([words, *names]), image) for words, image in tiles]
    for number, start in enumerate(range(0, len(labelled), count := shape[0] * shape[1]), 1):
        path = folder / f"{'-'.join(names)}-{number}.png"
        if not _sheet(labelled[start : start + count], shape[0]).save(str(path), quality=80):
            raise OSError(f"{path} could not be written.")
        print(path, flush=True)


def render(arrangement: str, wanted: argparse.Namespace) -> None:
    """In a process of its own, as Qt reads the pixel ratio only when it starts."""
    size, mode, ratio = ARRANGEMENTS[arrangement]
    os.environ["QT_SCALE_FACTOR"] = str(ratio)
    # The user's own settings and recovered work are neither read nor written.
    QStandardPaths.setTestModeEnabled(True)
    application(needs_display=False)
    for language, theme, topic in product(wanted.language, wanted.theme, wanted.topic):
        use_language(language)
        window = Window(theme, size, mode)
        window.show()
        window.files.start_afresh(Page(Scene.of_example(catalogue.find(topic))))
        window.wait()
        names = [topic, arrangement, theme, language]
        _save(_windows(window, wanted.step), WINDOWS, wanted.folder, names)
        if "charts" in wanted.step:
            _save(_charts(window), CHARTS, wanted.folder, [*names, "charts"])
        window.close_without_asking()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.contact_sheets", description=__doc__)
    parser.add_argument("folder", type=Path)
    for name, choices in {
        "topic": [name for _, names in catalogue.TOPICS for name in names],
        "step": STEPS,
        "language": LANGUAGES,
        "theme": list(PALETTES),
        "arrangement": list(ARRANGEMENTS),
    }.items():
        parser.add_argument(
            f"--{name}", nargs="+", choices=choices, default=choices, help="all, if left out"
        )
    wanted = parser.parse_args()
    try:
        wanted.folder.mkdir(parents=True, exist_ok=True)
        for arrangement in wanted.arrangement:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(render, arrangement, wanted).result()
    except OSError as error:
        parser.error(f"{error} Choose a folder that you can write to.")


if __name__ == "__main__":
    main()
