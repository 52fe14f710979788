"""Every target: what is measured for it, on which cases, and against which budget."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

import numpy as np

from benchmarks import budgets
from benchmarks.bench import Bench, arguments_of
from benchmarks.cases import (
    AT_THE_LIMIT,
    EXPORTED,
    GROWTH,
    KMEANS,
    SIZES,
    TOPICS,
    TUNED,
    UNTUNED,
    Case,
)
from benchmarks.children import Answers
from benchmarks.results import Budget, Result, figure

TARGETS = {
    "step": "A step, painted (median)",
    "formula": "The formula's delay (longest)",
    "jump": "A jump (95th percentile)",
    "animation": "A frame of an animation (95th percentile)",
    "pan": "A pan (95th percentile)",
    "zoom": "A zoom (95th percentile)",
    "hover": "A hover (95th percentile)",
    "slider": "A slider move (median)",
    "stall": "The longest time that input is ignored",
    "start": "Start-up",
    "trace": "algorithms.trace (median)",
    "run": "chalkstep run, as a process",
    "memory": "Peak memory",
    "growth": "Ten times the rows",
    "finer": "Inside a step of 100,000 rows",
    "compare": "A step of two runs side by side (median)",
    "csv": "A CSV of ten columns, on screen",
    "export": "Thirty steps of k-means, exported",
    "topics": "The later topics",
    "untuned": "Untuned inputs",
}
MOTIONS = ("jump", "animation", "pan", "zoom", "hover")
STEPS = {"forward": "forward", "back": "back", "into": "into", "inside": "forward, inside"}
# The parts of a window's probe that are named otherwise than their target.
TARGET_OF = {"recording": "stall", "charts": "stall"}
UNTUNED_PARTS = ("step", "jump", "zoom", "slider", "memory", "recording")


@dataclass(frozen=True)
class Choice:
    """What the user has narrowed the run to. Where nothing is named, everything is wanted."""

    targets: tuple[str, ...] = ()
    algorithms: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    twist: str = ""

    def wants(self, target: str) -> bool:
        return not self.targets or target in self.targets

    def admits(self, case: Case) -> bool:
        return (
            (not self.algorithms or case.algorithm in self.algorithms)
            and (not self.rows or case.rows in self.rows)
            and self.twist.lower() in case.twist.lower()
        )

    def tuned(self, largest: Callable[[Case], int]) -> list[Case]:
        cases = [case.at(rows) for case in TUNED for rows in SIZES if rows <= largest(case)]
        return [case for case in cases if self.admits(case)]


def measure(bench: Bench, choice: Choice) -> Iterator[Result]:
    if choice.wants("slider") or choice.wants("trace"):
        bench.prepare_notebooks(choice.tuned(lambda case: case.slider_up_to))
    for case in choice.tuned(lambda case: case.steps_up_to):
        if parts := [part for part in _parts(case) if choice.wants(TARGET_OF.get(part, part))]:
            yield from _in_the_window(bench, case, parts)
    sections = _comparisons, _starts, _traces, _runs, _limits, _growth, _tables, _exports
    for section in (*sections, _topics, _untuned):
        yield from section(bench, choice)


def _parts(case: Case) -> list[str]:
    return [
        *("step", "formula", *MOTIONS, "memory"),
        *["slider"] * (case.rows <= case.slider_up_to),
        *["recording", "charts"] * (case.rows == case.steps_up_to),
        *["finer"] * (case.algorithm == "kmeans" and case.rows == 100_000),
    ]


def _p95(times: list[float]) -> float:
    return float(np.percentile(times, 95))


def _in_the_window(bench: Bench, case: Case, parts: list[str]) -> Iterator[Result]:
    found = bench.window(case, parts)
    step, slider = partial(budgets.step, bench, case), partial(budgets.slider, bench, case)
    two, six = (partial(budgets.frames, bench, count) for count in (2, 6))
    # The part, the probe's answer, its name, how to sum it up, and the budget.
    lines: list[tuple[str, str, str, Callable[..., float], Callable[[], Budget]]] = [
        *(("step", key, f"step {what}", median, step) for key, what in STEPS.items()),
        ("formula", "formula", "formula", max, lambda: budgets.FORMULA),
        *((part, part, part, _p95, two) for part in MOTIONS),
        ("slider", "slider", "slider", median, slider),
        *([("slider", "reusing", case.reusing[0], median, slider)] if case.reusing else []),
        ("recording", "recording", "stall, while recording", float, six),
        *(("charts", key, f"stall, {key}", float, six) for key in ("silhouettes", "sweep")),
        ("memory", "peak", "memory", float, partial(budgets.memory, bench, case)),
        ("finer", "finer_into", "into a step", median, step),
        ("finer", "finer_last", "to its last finer step", median, two),
        ("finer", "finer_memory", "memory for both", float, lambda: budgets.NEXT_TO_NOTHING),
    ]
    for part, key, what, summed, budget in lines:
        # Not every run has finer steps, formulas or silhouettes.
        does_not_apply = found.get(key) == [] or (key == "silhouettes" and case.is_supervised)
        if part in parts and not does_not_apply:
            unit = "MB" if key in ("peak", "finer_memory") else "ms"
            result = Result(TARGET_OF.get(part, part), what, case.title, case.rows, unit)
            yield result.measured(partial(_summed, found, key, summed), budget)


def _summed(found: Answers, key: str, summed: Callable[..., float] = float) -> float:
    return summed(found[key])


def _comparisons(bench: Bench, choice: Choice) -> Iterator[Result]:
    def line(case: Case) -> Result:
        return Result("compare", "compare", case.title, case.rows).measured(
            lambda: median(bench.window(case, ["compare"])["forward"]),
            partial(budgets.frames, bench, 1 if case.rows <= 300 else 2),
        )

    cases = choice.tuned(lambda case: case.steps_up_to) if choice.wants("compare") else []
    yield from map(line, [case for case in cases if case.rows in (300, case.steps_up_to)])


def _starts(bench: Bench, choice: Choice) -> Iterator[Result]:
    def line(what: str, title: str, rows: int | None, found: Answers, key: str) -> Result:
        if key == "stall":
            result, budget = Result(key, what, title, rows), partial(budgets.frames, bench, 6)
        else:
            result = Result("start", what, title, rows, binds=key == "start")
            budget = partial(budgets.start, bench, rows or 300)
        return result.measured(partial(_summed, found, key), budget)

    has_gallery = not (choice.algorithms or choice.rows or choice.twist)
    if choice.wants("start"):
        if has_gallery:
            yield line("start, command line", "gallery", None, bench.start([]), "start")
            yield line("start, with pictures", "gallery", None, bench.start([], True), "pictures")
        if choice.admits(KMEANS.at(300)):
            found = bench.start(["kmeans"])
            yield line("start, command line", "kmeans, its example", None, found, "start")
        for case in filter(choice.admits, map(KMEANS.at, SIZES)):
            for what, how in (("command line", arguments_of(case)), ("Python", case)):
                yield line(f"start, {what}", case.title, case.rows, bench.start(how), "start")
    if choice.wants("stall"):
        if has_gallery:
            yield line("stall, after start-up", "gallery", None, bench.start([], True), "stall")
        for case in choice.tuned(lambda case: 300):
            found = bench.start(arguments_of(case), True)
            yield line("stall, after start-up", case.title, case.rows, found, "stall")


def _trace(bench: Bench, case: Case, weighs: bool = False) -> Result:
    return Result("trace", "trace", case.title, case.rows).measured(
        lambda: median(bench.trace(case, weighs)["trace"]), partial(budgets.trace, bench, case)
    )


def _traces(bench: Bench, choice: Choice) -> Iterator[Result]:
    for case in choice.tuned(lambda case: case.slider_up_to) if choice.wants("trace") else []:
        yield _trace(bench, case, choice.wants("growth") and case.rows >= case.steps_up_to // 10)


def _runs(bench: Bench, choice: Choice) -> Iterator[Result]:
    def line(case: Case) -> Result:
        return Result("run", "run", case.title, case.rows).measured(
            lambda: bench.run(case)["wall"],
            lambda: budgets.half_of("script", bench.script(case)["wall"]),
        )

    yield from map(line, choice.tuned(lambda case: 2_000) if choice.wants("run") else [])


def _limits(bench: Bench, choice: Choice) -> Iterator[Result]:
    for case in filter(choice.admits, AT_THE_LIMIT if choice.wants("memory") else ()):
        yield from _in_the_window(bench, case, ["memory"])


def _growth(bench: Bench, choice: Choice) -> Iterator[Result]:
    def lines(case: Case) -> Iterator[Result]:
        large, small = (bench.trace(case.at(case.rows // k), True) for k in (1, 10))
        # How many rounds k-means takes is up to the data, so its time is taken for one step.
        per_step = case.algorithm == "kmeans"

        def time(found: Answers) -> float:
            return median(np.divide(found["trace"], found["steps"] if per_step else 1))

        slower, larger = (partial(budgets.growth, factor) for factor in GROWTH[case.algorithm])
        result = Result(
            "growth", "growth of time" + " a step" * per_step, case.title, case.rows, "×"
        )
        yield result.measured(lambda: time(large) / time(small), slower)
        yield replace(result, what="growth of memory").measured(
            lambda: large["allocated"] / small["allocated"], larger
        )

    for case in TUNED if choice.wants("growth") else ():
        if choice.admits(case := case.at(case.steps_up_to)):
            yield from lines(case)


def _tables(bench: Bench, choice: Choice) -> Iterator[Result]:
    case = replace(KMEANS.at(100_000), data="10-features")
    larger = case.at(1_000_000)

    def growth(key: str) -> float:
        large, small = (bench.start(arguments_of(own))[key] for own in (larger, case))
        return float(large / small)

    def budget() -> Budget:
        pandas, start = bench.pandas(case)["read"], bench.start(["kmeans"])["start"]
        return Budget(2 * pandas + start, f"2 × pandas {figure(pandas)} + start {figure(start)}")

    if choice.wants("csv") and choice.admits(case):
        result = Result("csv", "CSV on screen", case.title, case.rows)
        yield result.measured(lambda: bench.start(arguments_of(case))["start"], budget)
    if choice.wants("csv") and choice.admits(larger):
        for key, what in (("start", "time"), ("peak", "memory")):
            result = Result("csv", f"CSV, growth of {what}", case.title, larger.rows, "×")
            yield result.measured(partial(growth, key), partial(budgets.growth, 10))


def _exports(bench: Bench, choice: Choice) -> Iterator[Result]:
    if choice.wants("export") and choice.admits(case := EXPORTED):
        found = bench.export(case)
        yield Result("export", "GIF", case.title, case.rows).measured(
            lambda: found["gif"],
            lambda: budgets.half_of("matplotlib", bench.animation(case)["gif"]),
        )
        yield Result("export", "web page", case.title, case.rows, "MB").measured(
            lambda: found["page"], lambda: budgets.PAGE
        )


def _topics(bench: Bench, choice: Choice) -> Iterator[Result]:
    cases = [own for case in TOPICS for own in (case.at(300), case) if choice.admits(own)]
    if not choice.wants("topics"):
        return
    bench.prepare_notebooks(cases)
    two, six = (partial(budgets.frames, bench, count) for count in (2, 6))
    for case in cases:
        parts = ["forward", "slider", "jump afterwards"]
        lines: list[tuple[str, str, Callable[..., float], Callable[[], Budget | None]]] = [
            ("forward", "step", median, partial(budgets.step, bench, case)),
            ("jump", "jump", _p95, two),
            ("slider", "slider", median, partial(budgets.notebook, bench, case)),
        ]
        if (case.algorithm, case.rows) == ("grid-search", 300):
            parts.append("grid")
            lines += [
                ("first_cell", "first cell, on opening", median, six),
                ("first_cell_again", "first cell, after a move", median, six),
                ("whole", "whole grid", median, partial(budgets.notebook, bench, case, "fit")),
            ]
        found = bench.window(case, parts)
        for key, what, summed, budget in lines:
            result = Result("topics", what, case.title, case.rows)
            yield result.measured(partial(_summed, found, key, summed), budget)


def _untuned(bench: Bench, choice: Choice) -> Iterator[Result]:
    """The slider's target binds only at the tuned parameters. The others bind here too."""
    cases = list(filter(choice.admits, UNTUNED if choice.wants("untuned") else ()))
    bench.prepare_notebooks(cases)
    for case in cases:
        for result in _in_the_window(bench, case, list(UNTUNED_PARTS)):
            yield replace(result, target="untuned", binds=result.target != "slider")
