"""`python -m benchmarks`: measure, compare with the peers, and report."""

import shlex
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks import report
from benchmarks.bench import Bench
from benchmarks.cases import TOPICS, TUNED
from benchmarks.children import CACHE, Children
from benchmarks.targets import TARGETS, Choice, measure

ALGORITHMS = click.Choice([case.algorithm for case in (*TUNED, *TOPICS)])


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("targets", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option(
    "-a",
    "--algorithm",
    "algorithms",
    type=ALGORITHMS,
    metavar="ID",
    multiple=True,
    help="Repeatable.",
)
@click.option("-r", "--rows", type=int, multiple=True, help="Such as 300 or 100000. Repeatable.")
@click.option("--twist", default="", help='Only the untuned cases with this word, such as "ties".')
@click.option(
    "--reuse-peers", is_flag=True, help="Take the peers' last figures, where there are any."
)
@click.option("--write", is_flag=True, help="Replace these targets' tables in docs/speed.md.")
def main(
    targets: tuple[str, ...],
    algorithms: tuple[str, ...],
    rows: tuple[int, ...],
    twist: str,
    reuse_peers: bool,
    write: bool,
) -> None:
    """Time Chalkstep beside its peers, for the targets named, or for all.

    The ratio is ours over the budget, so up to 1 meets the target. The exit status is 1 if
    something could not be measured.
    """
    if sys.platform != "linux":
        raise click.ClickException("The benchmarks run on Linux only.")
    if write and not all(
        mark in report.PAGE.read_text("utf-8") for mark in (report.BEGIN, report.END)
    ):
        raise click.ClickException(f"{report.PAGE} needs {report.BEGIN} and {report.END}.")
    CACHE.mkdir(parents=True, exist_ok=True)
    began, results = time.monotonic(), []
    with tempfile.TemporaryDirectory(prefix="chalkstep-benchmarks-") as scratch:
        children = Children(Path(scratch))
        bench = Bench(children, reuse_peers)
        bench.compile()
        click.echo(report.line())
        for result in measure(bench, Choice(targets, algorithms, rows, twist)):
            results.append(result)
            click.echo(report.line(result))
        if write and results:
            command = shlex.join(["python", "-m", "benchmarks", *sys.argv[1:]])
            report.write_page(results, bench, command)
    if not results:
        raise click.UsageError("No case matches. The usual rows are 300, 2000, 10000 and 100000.")
    for failure in children.failures:
        click.echo(f"\nFailed: {failure}", err=True)
    click.echo(f"\nThat took {time.monotonic() - began:.0f} s.{report.ending(results, bench)}")
    sys.exit(any(result.failure for result in results))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
