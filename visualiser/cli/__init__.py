"""The command line. `list` and `run` never import Qt."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from algorithms.core.messages import InputError, msg
from visualiser.cli import reports, streams
from visualiser.cli.exporting import export_command
from visualiser.cli.options import LANGUAGE, pages_for, scene_options
from visualiser.cli.wording import Command, Refusal, command, option
from visualiser.i18n import use_language
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.loading import Loader

# What shells report for a program that Ctrl-C has ended.
INTERRUPTED = 130
AS_JSON = option("--json", "as_json", is_flag=True, help=msg("Print one JSON object."))


class Commands(click.Group, Command):
    """Whatever is not the name of a command is something to open in the window."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Read ahead of click, whose help and errors must already be in that language.
        language, others = _take_language(args)
        use_language(language)
        ctx.meta["language"] = language
        if not others or others[0] not in (*self.commands, "--help", "-h", "--version"):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(error.message) from None
        except KeyboardInterrupt:
            click.echo(f"\n{msg('Stopped.')}", err=True)
            ctx.exit(INTERRUPTED)
        except MemoryError:
            raise Refusal(msg("Out of memory. Use fewer rows (--sample).")) from None
        except ImportError as error:
            if "PySide6" not in f"{error.name} {error.path}":
                raise
            missing = msg(
                "Qt can't start: {reason}. Install that system library; `python3 launch.py` in a "
                "checkout does so on Debian and Ubuntu. `chalkstep run` works without it.",
                reason=str(error),
            )
            raise Refusal(missing) from None


def _take_language(args: list[str]) -> tuple[str | None, list[str]]:
    language, others, words = None, [], iter(args)
    for word in words:
        if word == "--lang":
            language = next(words, None)
        elif word.startswith("--lang="):
            language = word.removeprefix("--lang=")
        else:
            others.append(word)
    return language, others


@click.group(
    cls=Commands,
    about=msg("A debugger for machine-learning algorithms."),
    more=msg(
        "With no command it opens the window: on the gallery, or on WHAT, which is an algorithm's "
        "id, a lesson's id or a .chalk file."
    ),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@LANGUAGE
@click.version_option(package_name="chalkstep", message="%(prog)s %(version)s")
def commands() -> None:
    pass


@command("open", msg('Open the window. The word "open" may be left out.'))
@click.argument("what", required=False)
@click.argument("extra", nargs=-1, metavar="")
@scene_options
def open_command(
    what: str | None, extra: tuple[str, ...], theme: str | None, projector: bool, **options: Any
) -> None:
    if extra:
        raise InputError(
            msg(
                '"{words}" is not understood. A command (list, run or export) comes first, and a '
                "table goes after --data, as in: chalkstep run kmeans --data iris",
                words=" ".join([str(what), *extra])[:100],
            )
        )
    pages, chosen = pages_for(what, **options)

    from visualiser.application import open_window, run_until_closed

    is_file = what is not None and what.lower().endswith(".chalk")
    language = click.get_current_context().meta["language"]
    window = open_window(pages[chosen] if pages else None, theme, projector, is_file, language)
    if what and is_file:
        window.files.adopt(Path(what), pages, chosen)
    elif what in LESSONS:
        # With no path, so that Save never writes over the lesson.
        window.files.adopt(None, pages, chosen)
    window.files.offer_recovery()
    run_until_closed(window)


@command("list", msg("List the algorithms, their parameters, the data sets and the lessons."))
@AS_JSON
@LANGUAGE
def list_command(as_json: bool) -> None:
    _print(reports.as_json(reports.listing()) if as_json else reports.listing_text())


@command("run", msg("Run an algorithm to its end, and print the result."))
@click.argument("what")
@scene_options
@option("--steps", is_flag=True, help=msg("Add each step's caption."))
@AS_JSON
def run_command(
    what: str, steps: bool, as_json: bool, theme: str | None, projector: bool, **options: Any
) -> None:
    pages, chosen = pages_for(what, **options)
    run = reports.with_progress(Loader().run(pages[chosen].scene))
    if as_json:
        _print(reports.as_json(reports.summary(run, steps)))
    else:
        _print(reports.summary_text(pages[chosen], run, steps))


for each in (open_command, list_command, run_command, export_command):
    commands.add_command(each)


def _print(text: str) -> None:
    try:
        click.echo(text)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Click ends quietly on that.
        raise
    except OSError as error:
        # Or Python would try to write the rest as it exits, and complain again.
        with suppress(OSError):
            sys.stdout.close()
        raise InputError(
            msg("The output can't be written ({reason}). Send it elsewhere.", reason=error.strerror)
        ) from None


def main() -> None:
    with streams.fitted():
        commands(prog_name="chalkstep", windows_expand_args=False)
