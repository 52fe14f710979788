"""The scene options that the window, `run` and `export` share, and the Scene that they describe."""

import csv
import re
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from algorithms import catalogue
from algorithms.core.messages import InputError, authored, msg, sentences, suggestion
from algorithms.core.nested import ModelChoice
from algorithms.core.preparation import Preparation
from algorithms.core.transforms import ENCODINGS, SCALINGS
from visualiser.cli.wording import option
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.i18n import LANGUAGES
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.rival import with_versus
from visualiser.scenes.scene import Named, Own, Page, Scene, Source, not_generated
from visualiser.scenes.typed import typed_value

LANGUAGE = option(
    "--lang",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help=msg("Default: the system's language."),
)
_OPTIONS = (
    option("--data", metavar="NAME|FILE", help=msg("A data set, or a table file.")),
    option("--rows", type=int, help=msg("Size of a generated data set.")),
    option("--noise", type=float, help=msg("Noise of a generated data set.")),
    option("--sheet", help=msg("The sheet of an xlsx or ods file.")),
    option("--decimal", metavar="point|comma", help=msg("Settles numbers such as 1,234.")),
    option("--header/--no-header", default=None, help=msg("Whether the first row holds names.")),
    option("--features", metavar="A,B,C", help=msg("The columns to learn from, in order.")),
    option("--target", metavar="NAME", help=msg("The column to predict.")),
    option("--encode", metavar="|".join(ENCODINGS), help=msg("How text becomes numbers.")),
    option("--scale", metavar="|".join(SCALINGS), help=msg("Fitted on the training rows.")),
    option("--pca", type=int, metavar="K", help=msg("Keep K principal components.")),
    option("--test-size", type=float, help=msg("The share of rows held out.")),
    option("--sample", type=int, metavar="N", help=msg("Use a random N rows.")),
    option("--seed", type=int, help=msg("Seeds the data, the split and random_state.")),
    option("--set", "settings", multiple=True, metavar="NAME=VALUE", help=msg("A parameter.")),
    option(
        "--versus",
        multiple=True,
        metavar="NAME=VALUE",
        help=msg(
            "Compare with a second run that differs in a parameter, seed, scale or algorithm."
        ),
    ),
    option("--scene", "number", type=int, help=msg("One scene of a file or a lesson, from 1.")),
    LANGUAGE,
    option("--theme", type=click.Choice(("light", "dark")), help=msg("Window and picture.")),
    option("--projector", is_flag=True, help=msg("Large text, and no side panels.")),
)


def scene_options(command: Callable[..., None]) -> Callable[..., None]:
    for add_to in reversed(_OPTIONS):
        command = add_to(command)
    return command


def pages_for(what: str | None, number: int | None, **options: Any) -> tuple[list[Page], int]:
    """The scenes of WHAT, and which is chosen. The options are applied to that one."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if what is None:
        if given or number is not None:
            raise InputError(msg("Name an algorithm for these options, as in: chalkstep kmeans …"))
        return [], 0
    pages = _pages_of(what, given)
    chosen = 0 if number is None else number - 1
    if not 0 <= chosen < len(pages):
        raise InputError(
            msg("There is no scene {n}. Choose from 1 to {last}.", n=number, last=len(pages))
        )
    scene = _changed(pages[chosen].scene, given)
    for note in scene.source.table.notes if isinstance(scene.source, Own) else ():
        click.echo(str(note), err=True)
    pages[chosen] = replace(pages[chosen], scene=scene)
    return pages, chosen


def _pages_of(what: str, given: dict[str, Any]) -> list[Page]:
    if what.lower().endswith(".chalk"):
        from visualiser.scenes import chalk

        return chalk.read(Path(what))
    if what in LESSONS:
        return LESSONS[what].pages()
    if Path(what).suffix:
        raise InputError(
            msg(
                "{file} is not a .chalk file. A table goes after an algorithm, as in: chalkstep "
                "kmeans --data {file}",
                file=what,
            )
        )
    if what not in catalogue.MODULES:
        raise InputError(
            sentences(
                msg('There is no algorithm or lesson "{name}".', name=what[:60]),
                suggestion(what, [*catalogue.MODULES, *LESSONS]),
                msg("`chalkstep list` shows them all."),
            )
        )
    algorithm = catalogue.find(what)
    example = algorithm.example_for(_named_values("--set", given.get("settings", ())))
    scene = Scene.of_example(algorithm, example)
    return [Page(Scene(what, scene.source) if "data" in given else scene)]


def _changed(scene: Scene, given: dict[str, Any]) -> Scene:
    reading = {name: given[name] for name in given if name in ("sheet", "decimal", "header")}
    if "data" in given:
        scene = scene.with_data(_source(given["data"], reading), Preparation())
    if reading and not ("data" in given and isinstance(scene.source, Own)):
        raise InputError(msg("--sheet, --decimal and --header are for a file given with --data."))
    if size := {name: given[name] for name in ("rows", "noise") if name in given}:
        if isinstance(scene.source, Own):
            raise InputError(not_generated(str(authored(scene.source.title))))
        scene = replace(scene, source=replace(scene.source, **size))
    how = {field.name: given[field.name] for field in fields(Preparation) if field.name in given}
    if "features" in how:
        how["features"] = _names(how["features"])
    scene = _with_settings(scene, _named_values("--set", given.get("settings", ())))
    scene = replace(
        scene, preparation=replace(scene.preparation, **how), seed=given.get("seed", scene.seed)
    )
    versus = _named_values("--versus", given.get("versus", ()))
    return with_versus(scene, versus) if versus else scene


def _with_settings(scene: Scene, settings: dict[str, Any]) -> Scene:
    """In any order: a new model drops only the old values, and dotted names go in last."""
    whole = scene.algorithm.checked({k: v for k, v in settings.items() if "." not in k})
    for name, value in whole.items():
        if isinstance(scene.algorithm.parameter(name), ModelChoice):
            scene = scene.with_parameter(name, value)
    scene = replace(scene, parameters={**scene.parameters, **whole})
    for name, value in settings.items():
        if name not in whole:
            scene = scene.with_parameter(name, value)
    return scene


def _source(name: str, reading: dict[str, Any]) -> Source:
    path = Path(name)
    if name in BUNDLED or name in GENERATED or re.fullmatch(r"[\w -]*", name):
        return Named(name)
    from visualiser.data.reading import ReadOptions, read_file

    return Own(path.name, read_file(path, ReadOptions(**reading)))


def _names(text: str) -> tuple[str, ...]:
    """A name that holds a comma goes in double quotes, as in a CSV file."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(cell.strip() for cell in cells if cell.strip())


def _named_values(flag: str, texts: Iterable[str]) -> dict[str, Any]:
    values = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(
                msg('{flag} takes NAME=VALUE, and "{text}" has no "=".', flag=flag, text=text[:60])
            )
        values[name.strip()] = typed_value(value)
    return values
