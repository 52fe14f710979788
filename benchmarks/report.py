"""The results as text for a terminal, and as Markdown between the markers of docs/speed.md."""

import os
import platform
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from importlib.metadata import distributions, version
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench
from benchmarks.cases import KMEANS, TOPICS, TUNED, Case
from benchmarks.children import ROOT, Unmeasured
from benchmarks.results import Result, figure
from benchmarks.targets import TARGETS

PAGE = ROOT / "docs" / "speed.md"
BEGIN, END = "<!-- results: begin -->", "<!-- results: end -->"
HEADLINE = "Beside the peers"
HEADINGS = ("what", "case", "rows", "ours", "budget", "from", "ratio", "verdict")
LAYOUT = "{:<24} {:<40} {:>9} {:>10} {:>10}  {:<28} {:>6}  {}"
SLOW_FRAME_MS = 25
PACKAGES = ("numpy", "scipy", "PySide6-Essentials", "scikit-learn", "matplotlib", "pandas")
XGBOOST = ("xgboost", "xgboost-cpu")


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
    versions += [f"xgboost {own.version}" for name in XGBOOST for own in distributions(name=name)]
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
    if result.ours is None:
        return "unmeasured"
    if result.ratio is None:
        return figure(result.ours) + " (peer unmeasured)" * bool(result.failure)
    text = f"{figure(result.ours)} ({result.ratio:.2f})"
    return f"**{text}**" if result.verdict == "missed" else text


def _pivot(
    results: Sequence[Result],
    headings: Sequence[str],
    row_of: Callable[[Result], tuple[str, ...]],
    column_of: Callable[[Result], str],
) -> str:
    columns = list(dict.fromkeys(map(column_of, results)))
    grid: dict[tuple[str, ...], dict[str, Result]] = {}
    for own in results:
        grid.setdefault(row_of(own), {})[column_of(own)] = own
    lines = [[*key, *(_brief(found.get(own)) for own in columns)] for key, found in grid.items()]
    return _table([[*headings, *columns], *lines])


def _what(result: Result) -> str:
    return f"{result.what} ({result.unit})"


def _size(result: Result) -> str:
    return f"{result.rows:,} rows" if result.rows else "as it opens"


def _by_size(results: Sequence[Result]) -> str:
    return _pivot(results, ["case", "what"], lambda own: (own.case, _what(own)), _size)


def _by_measure(results: Sequence[Result]) -> str:
    return _pivot(results, ["case", "size"], lambda own: (own.case, _size(own)), _what)


def _topics(results: Sequence[Result]) -> str:
    large = {case.algorithm: f"{case.rows:,}" for case in TOPICS}
    shared = [own for own in results if own.what in ("step", "jump", "slider")]
    table = _pivot(
        shared,
        ["topic (ms)", "large is"],
        lambda own: (own.case, large[own.case]),
        lambda own: f"{own.what}, {300 if own.rows == 300 else 'large'}",
    )
    others = [own for own in results if own not in shared]
    return f"{table}\n\n{_by_measure(others)}" if others else table


LAYOUTS = {"topics": _topics, **dict.fromkeys(("stall", "growth", "untuned"), _by_measure)}


def _headline(results: Sequence[Result], bench: Bench, old: str) -> str:
    """Ours beside the peer itself. Rows that this run did not measure are kept from `old`."""
    ours = {(own.what, own.case, own.rows): own.ours for own in results}
    kept = {row.split(" | ")[0].removeprefix("| "): row for row in old.splitlines()}

    def orange(key: str, case: Case) -> float:
        return float(bench.orange(case.rows)[key])

    def notebook(case: Case) -> float:
        return float(median(bench.notebook(case)["slider"]))

    def cell(what: str, case: Case, peer: Callable[[Case], float]) -> str:
        if (own := ours.get((what, case.title, case.rows))) is None:
            return ""
        with suppress(Unmeasured):
            return f"{figure(own)} / {figure(peer(case))} = {own / peer(case):.2g}"
        return f"{figure(own)} / unmeasured"

    rows: list[tuple[str, str, str, Case, Callable[[Case], float]]] = [
        ("start-up on k-means", "Orange", "start, command line", KMEANS, partial(orange, "start")),
        ("a k-means step", "Orange", "step forward", KMEANS, partial(orange, "step")),
        *((f"a slider move, {case.title}", "notebook", "slider", case, notebook) for case in TUNED),
    ]
    lines = []
    for name, peer_name, what, case, peer in rows:
        cells = [cell(what, case.at(size), peer) for size in (300, case.slider_up_to)]
        if any(cells):
            lines.append(f"| {' | '.join([name, peer_name, *cells])} | {case.slider_up_to:,} |")
        elif name in kept:
            lines.append(kept[name])
    headings = ["ours / the peer (ms)", "peer", "300 rows", "large", "large is"]
    return "\n".join([_table([headings]), *lines]) if lines else ""


def write_page(results: Sequence[Result], bench: Bench, command: str, page: Path = PAGE) -> None:
    """Replaces the tables of the targets that were run. A later run's tables say so."""
    before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
    old, _, after = rest.partition(END)
    preamble, *parts = (part.strip() for part in old.split("\n### "))
    sections = {part.partition("\n")[0]: part.partition("\n")[2].strip() for part in parts}
    ran = {result.target for result in results}
    source = f"{_machine(bench)}\n`{command}`: {' '.join(_notes(results, bench))}"
    if all(target in ran for target, heading in TARGETS.items() if heading in sections):
        preamble, sections, source = source, {}, ""

    sections[HEADLINE] = _headline(results, bench, sections.get(HEADLINE, ""))
    for target in ran:
        table = LAYOUTS.get(target, _by_size)([own for own in results if own.target == target])
        sections[TARGETS[target]] = f"{source}\n\n{table}".strip()
    order = [heading for heading in (HEADLINE, *TARGETS.values()) if sections.get(heading)]
    blocks = [preamble, *(f"### {heading}\n{sections[heading]}" for heading in order)]
    page.write_text("\n\n".join([before + BEGIN, *blocks, END + after]), encoding="utf-8")
