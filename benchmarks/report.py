"""The results as text for a terminal, and as Markdown between the markers of docs/speed.md."""

import os
import platform
from collections import Counter
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.children import ROOT
from benchmarks.results import Result, figure
from benchmarks.targets import TARGETS

PAGE = ROOT / "docs" / "speed.md"
BEGIN, END = "<!-- results: begin -->", "<!-- results: end -->"
HEADINGS = ("what", "case", "rows", "ours", "budget", "from", "ratio", "verdict")
LAYOUT = "{:<24} {:<40} {:>9} {:>10} {:>10}  {:<28} {:>6}  {}"
SLOW_FRAME_MS = 25
PACKAGES = ("numpy", "scipy", "PySide6-Essentials", "scikit-learn", "matplotlib", "pandas")


def _cells(result: Result) -> list[str]:
    budget, ratio = result.budget, result.ratio
    return [
        result.what,
        result.case,
        f"{result.rows:,}" if result.rows else "",
        "" if result.ours is None else f"{figure(result.ours)} {result.unit}",
        f"{figure(budget.limit)} {result.unit}" if budget else "",
        budget.basis if budget else "",
        "" if ratio is None else f"{ratio:.2f}",
        f"{result.verdict}: {result.failure}" if result.failure else result.verdict,
    ]


def line(result: Result | None = None) -> str:
    """Without a result, the headings."""
    return LAYOUT.format(*(_cells(result) if result else HEADINGS))


def _worst_first(results: Sequence[Result], verdict: str) -> list[Result]:
    found = [result for result in results if result.verdict == verdict]
    return sorted(found, key=lambda result: -(result.ratio or 0))


def _notes(results: Sequence[Result], bench: Bench) -> list[str]:
    counts = Counter(result.verdict for result in results)
    notes = [", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()) + "."]
    if bench.frame_ms is not None:
        notes.append(f"A frame, Orange's step at 300 rows, took {bench.frame_ms:.1f} ms.")
        if bench.frame_ms > SLOW_FRAME_MS:
            notes.append(
                "That is slow. If the machine was busy, budgets in frames are too lenient."
            )
    if bench.reused:
        times = " to ".join(dict.fromkeys([min(bench.reused), max(bench.reused)]))
        notes.append(f"Peers' figures were reused from {times}, and are not of this run.")
    return notes


def ending(results: Sequence[Result], bench: Bench) -> str:
    lines = ["", *_notes(results, bench)]
    for verdict, heading in (
        ("unmeasured", "Not measured"),
        ("over", "Over a budget that does not bind"),
        ("missed", "Missed, worst first"),
    ):
        if found := _worst_first(results, verdict):
            lines += ["", f"{heading}:", *map(line, found)]
    return "\n".join(lines)


def _machine(bench: Bench) -> str:
    facts = Path("/proc/cpuinfo").read_text().splitlines()
    names = [fact.partition(":")[2].strip() for fact in facts if fact.startswith("model name")]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    versions = [f"Python {platform.python_version()}"]
    versions += [f"{name} {version(name)}" for name in PACKAGES]
    versions += [f"Orange {bench.orange_version}"] if bench.orange_version else []
    return (
        f"Measured on {date.today()}: {names[0] if names else platform.machine()}, "
        f"{len(os.sched_getaffinity(0))} cores, {memory:.0f} GB, Linux. {', '.join(versions)}."
    )


def _table(lines: Sequence[Sequence[str]]) -> str:
    lines = [lines[0], ["---"] * len(lines[0]), *lines[1:]]
    return "\n".join(f"| {' | '.join(c.replace('|', '/') for c in cells)} |" for cells in lines)


def _brief(result: Result | None) -> str:
    if result is None:
        return ""
    if result.ours is None or result.budget is None:
        return "unmeasured"
    text = f"{figure(result.ours)} / {figure(result.budget.limit)} = {result.ratio:.2f}"
    return f"**{text}**" if result.verdict == "missed" else text


def _grid(results: Sequence[Result]) -> str:
    """A column for each size."""
    sizes = sorted({result.rows or 0 for result in results})
    grid: dict[tuple[str, str], dict[int, Result]] = {}
    for own in results:
        grid.setdefault((own.case, f"{own.what} ({own.unit})"), {})[own.rows or 0] = own
    lines = [[*key, *(_brief(found.get(rows)) for rows in sizes)] for key, found in grid.items()]
    return _table([["case", "what", *(f"{rows:,} rows" if rows else "" for rows in sizes)], *lines])


def _by_case(results: Sequence[Result]) -> str:
    """A column for each measurement."""
    whats = list(dict.fromkeys(result.what for result in results))
    units = {result.what: result.unit for result in results}
    grid: dict[tuple[str, str], dict[str, Result]] = {}
    for own in results:
        grid.setdefault((own.case, f"{own.rows:,}"), {})[own.what] = own
    lines = [[*key, *(_brief(found.get(what)) for what in whats)] for key, found in grid.items()]
    return _table([["case", "rows", *(f"{what} ({units[what]})" for what in whats)], *lines])


def write_page(results: Sequence[Result], bench: Bench, command: str, page: Path = PAGE) -> None:
    blocks = [
        _machine(bench),
        f"`{command}`: {' '.join(_notes(results, bench))}",
        "Each cell is ours / the budget = the ratio. A miss is in bold.",
    ]
    for target, heading in TARGETS.items():
        if found := [result for result in results if result.target == target]:
            blocks += [f"### {heading}", (_by_case if target == "untuned" else _grid)(found)]
    if misses := _worst_first(results, "unmeasured") + _worst_first(results, "missed"):
        blocks += ["### Misses, worst first", _table([HEADINGS, *map(_cells, misses)])]
    before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    text = "\n\n".join([before + BEGIN, *blocks, END + rest.partition(END)[2]])
    page.write_text(text, encoding="utf-8")
