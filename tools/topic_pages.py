"""Writes docs/topics from the catalogue: `python -m tools.topic_pages [--no-pictures]`."""

import io
import tempfile
from pathlib import Path

import click
from PIL import Image

from algorithms import catalogue
from algorithms.core.algorithm import Algorithm
from algorithms.core.parameters import TASK, Choice, Parameter, Real
from visualiser.cli import commands
from visualiser.guide.cards import CARDS
from visualiser.scenes.typed import as_typed

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "topics"
NOTICE = "<!-- Written by `python -m tools.topic_pages`. Change the catalogue, not this page. -->"
SIZE = "1120x630"


def pages() -> dict[str, str]:
    """Each one's text, by the name of its file."""
    return {"README.md": _index()} | {f"{own.id}.md": _page(own) for own in catalogue.everything()}


def _index() -> str:
    lines = [NOTICE, "", "# The topics"]
    for heading, ids in catalogue.TOPICS:
        lines += ["", f"## {heading}", "", "| topic | id | in a line |", "|---|---|---|"]
        for own in map(catalogue.find, ids):
            lines.append(f"| [{own.title}]({own.id}.md) | `{own.id}` | {own.summary} |")
    return "\n".join([*lines, ""])


def _page(algorithm: Algorithm) -> str:
    card, name = CARDS[algorithm.id], algorithm.id
    examples = "; ".join(f"{own.title} (`{own.data}`)" for own in algorithm.examples)
    parts = [
        NOTICE,
        f"# {algorithm.title}",
        str(card.idea),
        f"![{algorithm.title}: {algorithm.examples[0].title}]({name}.png)",
        f"```sh\nchalkstep {name}\n```",
        f"Examples, with their data: {examples}.",
        "## Parameters",
        "\n".join(
            ["| name | default | words that it takes | meaning |", "|---|---|---|---|"]
            + [_row(algorithm, own) for own in algorithm.parameters]
        ),
        f"It takes up to {algorithm.max_rows:,} training rows. See also "
        f"[its steps, results and conventions](../algorithms.md#{name}), and "
        "[where it can differ from scikit-learn](../scikit-learn.md#where-results-can-differ).",
        "## When it fails",
        "\n".join(f"- {own}" for own in card.failures),
        "## Should you scale?",
        str(card.scaling),
    ]
    return "\n\n".join(parts) + "\n"


def _row(algorithm: Algorithm, parameter: Parameter) -> str:
    words = dict(parameter.words) if isinstance(parameter, Real) else {}
    if parameter is TASK and (only := algorithm.takes({}).task):
        words = {only: only}
    elif isinstance(parameter, Choice):
        words = {own: own for own in parameter.options}
    default = next((word for word, own in words.items() if own == parameter.default), None)
    if default is None and parameter.default is not None:
        default = as_typed(parameter.default)
    cells = (
        f"`{parameter.name}`",
        f"`{default}`" if default else "automatic",
        ", ".join(f"`{own}`" for own in words),
        str(parameter.help).replace("|", "\\|"),
    )
    return f"| {' | '.join(cells)} |"


def picture(algorithm_id: str) -> bytes:
    """The end of its first example, with few enough colours to keep the repository small."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "topic.png"
        options = ["--size", SIZE, "--lang", "en", "-o", str(path)]
        commands.main(["export", algorithm_id, *options], standalone_mode=False)
        with Image.open(path) as exported:
            small = exported.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(file := io.BytesIO(), "png", optimize=True)
    return file.getvalue()


@click.command(help=__doc__)
@click.option("--pictures/--no-pictures", default=True, help="Whether to draw them again too.")
def main(pictures: bool) -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
    for name in catalogue.MODULES if pictures else ():
        (FOLDER / f"{name}.png").write_bytes(picture(name))


if __name__ == "__main__":
    main()
