"""The `export` command."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from algorithms.core.messages import InputError, msg
from visualiser.cli.options import ADDRESS, SIZE, pages_for, scene_options
from visualiser.scenes.scene import Address


@click.command("export")
@click.argument("what")
@scene_options
@click.option("--step", type=ADDRESS, help="An index (0), a path into it (3.12), or last.")
@click.option("--size", type=SIZE, default="1920x1080", show_default=True, help="In pixels.")
@click.option("-o", "--output", required=True, type=Path, help="Its suffix picks the format.")
def export_command(
    what: str,
    step: Address | None,
    size: tuple[int, int],
    output: Path,
    theme: str | None,
    projector: bool,
    **options: Any,
) -> None:
    """Write a picture, a handout, a film, a web page, a script, the rows or the scene."""
    from visualiser.export import export
    from visualiser.export.request import Request

    if options["data"] and _same_file(output, Path(options["data"])):
        raise InputError(msg("{file} is the --data file. Write to another name.", file=str(output)))
    pages, chosen = pages_for(what, **options)
    picked = options["number"] is not None
    if picked and len(pages) > 1 and _same_file(output, Path(what)):
        raise InputError(
            msg(
                "{file} would lose its other scenes. Write to another name, or drop --scene.",
                file=str(output),
            )
        )
    shown = (pages[chosen],) if picked else tuple(pages)
    look: dict[str, Any] = {"size": size, "theme": theme or "light", "projector": projector}
    export(Request(shown, output, step, is_lecture=len(shown) > 1, **look))


def _same_file(first: Path, second: Path) -> bool:
    """Under any name: through a link, or in other letter case."""
    with suppress(OSError):
        return first.samefile(second)
    return False
