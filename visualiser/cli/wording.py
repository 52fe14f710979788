"""Click's commands and options, with their help and their errors in the user's language.

Declare them as `@command("run", msg("…"))` and `@option("--steps", help=msg("…"))`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import IO, Any

import click

from algorithms.core.messages import Message, msg, sentences

_NAME_COLUMN = 28


class Refusal(click.ClickException):
    exit_code = 2

    def __init__(self, reason: Message, usage: str = "") -> None:
        super().__init__(str(reason))
        self.usage = usage

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(f"{self.usage}{msg('Error: {reason}', reason=self.message)}", file, err=True)


class Option(click.Option):
    def __init__(self, *names: Any, about: Message, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.about = about


def option(*names: str, help: Message, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, cls=Option, about=help, **settings)


class Command(click.Command):
    def __init__(self, *args: Any, about: Message, more: Message | None = None, **settings: Any):
        super().__init__(*args, **settings)
        self.about, self.more = about, more

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click's own complaint about these is in English, and has no class to know it by.
        takes_extra, ctx.allow_extra_args = ctx.allow_extra_args, True
        try:
            extra = super().parse_args(ctx, list(args))
        except click.UsageError as error:
            raise self._refusal(ctx, self._reworded(ctx, error, args)) from None
        if extra and not takes_extra:
            surplus = msg('"{words}" is more than this command takes.', words=" ".join(extra)[:100])
            raise self._refusal(ctx, surplus)
        return extra

    def _refusal(self, ctx: click.Context, reason: Message) -> Refusal:
        hint = msg("Try '{command} --help' for help.", command=ctx.command_path)
        return Refusal(reason, f"{self.get_usage(ctx)}\n{hint}\n\n")

    def _reworded(self, ctx: click.Context, error: click.UsageError, args: list[str]) -> Message:
        match error:
            case click.NoSuchOption(option_name=name, possibilities=near):
                meant = msg('Did you mean "{name}"?', name=near[0]) if near else None
                return sentences(msg("No such option: {name}.", name=name), meant)
            case click.BadOptionUsage(option_name=name) if self._is_flag(ctx, name):
                return msg("{option} does not take a value.", option=name)
            case click.BadOptionUsage(option_name=name):
                return msg("{option} needs a value.", option=name)
            case click.MissingParameter(param=click.Option() as missing):
                return msg("Missing option {name}.", name=missing.get_error_hint(ctx))
            case click.MissingParameter(param=click.Argument() as missing):
                return msg("Missing argument {name}.", name=missing.get_error_hint(ctx))
            case click.BadParameter(param=click.Parameter() as wrong):
                typed, _, _ = self.make_parser(ctx).parse_args(list(args))
                return msg(
                    'Invalid value for {option}: "{value}". {remedy}',
                    option=wrong.get_error_hint(ctx),
                    value=str(typed.get(wrong.name or "", ""))[:60],
                    remedy=_remedy(wrong.type) or error.message,
                )
        return msg("The command line is not understood: {reason}", reason=error.message)

    def _is_flag(self, ctx: click.Context, name: str) -> bool:
        return any(
            own.is_flag and name in (*own.opts, *own.secondary_opts) for own in self._options(ctx)
        )

    def _options(self, ctx: click.Context) -> list[click.Option]:
        return [own for own in self.get_params(ctx) if isinstance(own, click.Option)]

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        words = " ".join([ctx.command_path, *self.collect_usage_pieces(ctx)]).rstrip()
        formatter.write(f"{msg('Usage: {command}', command=words)}\n")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        for paragraph in filter(None, (self.about, self.more)):
            formatter.write("\n")
            for line in _wrapped(str(paragraph), formatter.width - 2):
                formatter.write(f"  {line}\n")
        options = [
            (record[0], _about(own))
            for own in self._options(ctx)
            if (record := own.get_help_record(ctx))
        ]
        _write_list(formatter, msg("Options:"), options)
        if isinstance(self, click.Group):
            inner = [
                (name, own.about) for name, own in self.commands.items() if isinstance(own, Command)
            ]
            _write_list(formatter, msg("Commands:"), inner)


def command(name: str, about: Message) -> Callable[[Callable[..., None]], Command]:
    return click.command(name, cls=Command, about=about)


def _remedy(kind: click.ParamType[Any]) -> Message | None:
    """For click's own types. Ours raise a message that is already translated."""
    if isinstance(kind, click.Choice):
        return msg("Choose from: {choices}.", choices=list(kind.choices))
    return {click.INT: msg("Give a whole number."), click.FLOAT: msg("Give a number.")}.get(kind)


def _about(own: click.Option) -> Message:
    if not isinstance(own, Option):
        added_by_click = {
            "help": msg("Show this message and exit."),
            "version": msg("Show the version and exit."),
        }
        return added_by_click[own.opts[-1].lstrip("-")]
    default = msg("Default: {value}.", value=str(own.default)) if own.show_default else None
    return sentences(own.about, default, msg("Required.") if own.required else None)


def _write_list(
    formatter: click.HelpFormatter, heading: Message, rows: list[tuple[str, Message]]
) -> None:
    formatter.write(f"\n{heading}\n")
    indent = min(_NAME_COLUMN, max(len(name) for name, _ in rows)) + 4
    for name, about in rows:
        start = f"  {name}  "
        if len(start) > indent:
            formatter.write(f"  {name}\n")
            start = ""
        for line in _wrapped(str(about), formatter.width - indent):
            formatter.write(f"{start:<{indent}}{line}\n")
            start = ""


def _wrapped(text: str, width: int) -> Iterator[str]:
    """Click counts letters, but a Japanese one fills two columns, and needs no space to break."""
    line = ""
    for piece in re.findall(r"[（「]?(?:[!-~]+|.)[、。）」ー]*", text):
        if line and _columns(line + piece.rstrip()) > width:
            yield line.rstrip()
            line = ""
        line = (line + piece).lstrip()
    yield line


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
