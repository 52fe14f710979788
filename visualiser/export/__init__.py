"""Writes a scene to a file. The file's suffix picks the format."""

from dataclasses import dataclass
from pathlib import Path

from algorithms.core.messages import InputError, msg
from visualiser.playback.position import Position
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import END, Address, Page


@dataclass(frozen=True)
class Request:
    page: Page
    # Left out, a picture shows the last step, and a scene file keeps the page's own.
    address: Address | None
    path: Path
    size: tuple[int, int] = (1920, 1080)
    theme: str = "light"
    projector: bool = False
    # The pages after this one, which a scene file keeps as they are.
    later: tuple[Page, ...] = ()


def _write_picture(request: Request) -> None:
    from visualiser.export.picture import write_png

    write_png(request, request.address or END)


def _write_scene(request: Request) -> None:
    from visualiser.scenes import chalk

    scene, address = request.page.scene, request.page.address
    run = Loader().run(scene)
    if request.address:
        address = Position.exactly(run.finish(), request.address).address
    chalk.write(request.path, [Page(scene, address), *request.later])


FORMATS = {".png": _write_picture, ".chalk": _write_scene}


def export(request: Request) -> None:
    write = FORMATS.get(request.path.suffix.lower())
    if write is None:
        raise InputError(
            msg(
                "{file} can't be written: end its name with one of {suffixes}.",
                file=str(request.path),
                suffixes=list(FORMATS),
            )
        )
    write(request)
