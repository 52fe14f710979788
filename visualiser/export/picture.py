"""One step as a PNG. It is the window's own picture, arranged as a slide."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter

from visualiser.display import application
from visualiser.export import Request
from visualiser.playback.position import Position
from visualiser.playback.recorder import Take
from visualiser.saving import write_atomically
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Address
from visualiser.theme import PROJECTOR_SCALE, Theme
from visualiser.window import Window


def write_png(request: Request, address: Address) -> None:
    loader = Loader()
    run = loader.run(request.page.scene).finish()
    position = Position.exactly(run, address)
    take = Take(request.page.scene, loader.table(request.page.scene), run)
    application(needs_display=False)
    _write(take, position, request.path, request.size, request.theme, request.projector)


def write_window(window: Window, path: Path) -> None:
    """The step on show, with the chart beside it."""
    take, position = window.player.take, window.player.position
    assert take is not None and position is not None
    is_projected = window.workspace.mode != "desk"
    _write(take, position, path, (1920, 1080), window.skin.theme.name, is_projected, window)


def _write(
    take: Take,
    position: Position,
    path: Path,
    size: tuple[int, int],
    theme: str,
    projector: bool,
    like: Window | None = None,
) -> None:
    slide = Window(theme, size, "slide")
    try:
        slide.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        workspace = slide.workspace
        workspace.shows_working = not projector
        if like is not None:
            workspace.upper_pane.copy_picks(like.workspace.upper_pane)
            workspace.focus.source_row = like.workspace.focus.source_row
            workspace.focus.probe = like.workspace.focus.probe
        slide.show_only(take, position)
        scale = min(size[0] / 1920, size[1] / 1080) * (PROJECTOR_SCALE if projector else 1.2)
        slide.skin.wear(Theme(theme, scale))
        slide.setFixedSize(*size)
        slide.show()
        slide.wait(charts=True)
        image = QImage(*size, QImage.Format.Format_RGB32)
        slide.render(image)
    finally:
        slide.close_without_asking()
        slide.deleteLater()
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    write_atomically(path, bytes(buffer.data().data()))
