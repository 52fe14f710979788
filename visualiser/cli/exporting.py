"""The `export` command."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from algorithms.core.messages import InputError, msg
from visualiser.cli.options import pages_for, scene_options
from visualiser.cli.reports import QUIET_SECONDS
from visualiser.cli.wording import command, option
from visualiser.export import FORMATS, exporting, format_of
from visualiser.export.request import USUAL_FRAMES, Request, typed_address, typed_size
from visualiser.saving import is_same_file
from visualiser.scenes.scene import END, Address

ADDRESS, SIZE = click.types.FuncParamType(typed_address), click.types.FuncParamType(typed_size)
ADDRESS.name, SIZE.name = "address", "WxH"


@command("export", msg("Write a picture, a handout, a film, a web page, a script or the rows."))
@click.argument("what")
@scene_options
@option("--step", type=ADDRESS, help=msg("An index (0), a path into it (3.12), or last."))
@option("--from", "first", type=ADDRESS, help=msg("The first of the steps to show."))
@option("--to", "last", type=ADDRESS, help=msg("The last of the steps to show."))
@option("--depth", type=int, metavar="N", help=msg("Show N levels of finer steps too."))
@option(
    "--frames",
    type=int,
    metavar="N",
    default=USUAL_FRAMES,
    show_default=True,
    help=msg("Thin the steps to at most N."),
)
@option("--speed", type=float, default=1, help=msg("Of a film: 2 is twice as fast as reading."))
@option("--no-motion", is_flag=True, help=msg("Leave a film's transitions out."))
@option("--size", type=SIZE, default="1920x1080", show_default=True, help=msg("In pixels."))
@option(
    "-o",
    "--output",
    required=True,
    type=Path,
    metavar="FILE",
    help=msg("Its suffix picks the format: {suffixes}.", suffixes=list(FORMATS)),
)
def export_command(
    what: str,
    output: Path,
    step: Address | None,
    first: Address | None,
    last: Address | None,
    depth: int | None,
    frames: int,
    speed: float,
    no_motion: bool,
    size: tuple[int, int],
    theme: str | None,
    projector: bool,
    **options: Any,
) -> None:
    has_steps = format_of(output).holds == "steps"
    _check_choice_of_steps(output, step, bool(first or last), depth)
    if options["data"] and is_same_file(output, Path(options["data"])):
        raise InputError(msg("{file} is the --data file. Write to another name.", file=str(output)))
    pages, chosen = pages_for(what, **options)
    if options["number"] is not None:
        if len(pages) > 1 and is_same_file(output, Path(what)):
            raise InputError(
                msg(
                    "{file} would lose its other scenes. Write to another name, or drop --scene.",
                    file=str(output),
                )
            )
        pages = [pages[chosen]]
    is_narrowed = bool(step or first or last or depth)
    if has_steps and is_narrowed and len(pages) > 1:
        raise InputError(
            msg("A lecture is exported by its stops. To choose steps, pick a scene with --scene.")
        )
    has_stops = options["number"] is None and bool(pages[0].stops) and not is_narrowed
    request = Request(
        tuple(pages),
        output,
        step,
        first=first or step,
        last=last or step,
        depth=depth or 0,
        most_frames=frames,
        is_lecture=len(pages) > 1 or has_stops,
        size=size,
        theme=theme or "light",
        projector=projector,
        speed=speed,
        has_motion=not no_motion,
    )
    _run(request)


def _check_choice_of_steps(
    output: Path, step: Address | None, has_ends: bool, depth: int | None
) -> None:
    holds = format_of(output).holds
    if holds != "steps" and (has_ends or depth):
        raise InputError(
            msg(
                "--from, --to and --depth are for {suffixes}. For one step, use --step.",
                suffixes=[suffix for suffix, kind in FORMATS.items() if kind.holds == "steps"],
            )
        )
    if holds == "result" and step not in (None, END):
        raise InputError(
            msg("{file} holds the result of the whole run. Drop --step.", file=str(output))
        )
    if step and has_ends:
        raise InputError(msg("Give --step for one step, or --from and --to for several."))


def _run(request: Request) -> None:
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}% |{bar}| {n}/{total} {elapsed}"
    with (
        _deferred_interruption() as is_interrupted,
        closing(exporting(request)) as work,
        tqdm(
            desc=request.path.name, miniters=0, delay=QUIET_SECONDS, leave=False, disable=None
        ) as bar,
    ):
        try:
            while not is_interrupted():
                done, bar.total = next(work)
                bar.bar_format = layout if bar.total else "{desc}: {elapsed}"
                bar.update(done - bar.n)
        except StopIteration as end:
            note = end.value
        except InputError:
            # Ctrl-C reaches ffmpeg too, and then its failure is no news.
            if not is_interrupted():
                raise
            raise KeyboardInterrupt from None
        else:
            raise KeyboardInterrupt
    if note:
        click.echo(f"{note} {msg('--frames sets how many.')}", err=True)


@contextmanager
def _deferred_interruption() -> Iterator[Callable[[], bool]]:
    """Raised at once, an interruption might land in a paint event, where Qt would swallow it."""
    heard: list[int] = []

    def hear(number: int, frame: object) -> None:
        heard.append(number)
        if len(heard) > 1:
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    former = {own: signal.signal(own, hear) for own in (signal.SIGINT, signal.SIGTERM) if is_main}
    try:
        yield lambda: bool(heard)
    finally:
        for number, handler in former.items():
            signal.signal(number, handler)
