"""The targets' limits, each worked out from a peer's figure."""

from statistics import median

from benchmarks.bench import Bench
from benchmarks.cases import Case
from benchmarks.results import Budget, figure

FORMULA = Budget(100, "fixed")
# At 100,000 rows, room for painting but not for an object for each finer step.
NEXT_TO_NOTHING = Budget(16, "fixed")
GIGABYTE = Budget(1024, "1 GB")
PAGE = Budget(3, "fixed")
# Room for noise, over the factor by which an algorithm must grow.
SLACK = 1.2


def frames(bench: Bench, count: float) -> Budget:
    return Budget(
        count * bench.frame(), {0.5: "½ frame", 1: "1 frame"}.get(count, f"{count} frames")
    )


def half_of(peer: str, ms: float) -> Budget:
    return Budget(ms / 2, f"½ of {peer} {figure(ms)}")


def step(bench: Bench, case: Case) -> Budget:
    return frames(bench, 0.5 if case.rows <= 300 else 1)


def slider(bench: Bench, case: Case) -> Budget:
    notebook = median(bench.notebook(case)["slider"])
    if notebook / 2 < bench.frame():
        return Budget(bench.frame(), f"1 frame; notebook {figure(notebook)}")
    return half_of("notebook", notebook)


def notebook(bench: Bench, case: Case, key: str = "slider") -> Budget | None:
    if not case.has_peer:
        return None
    basis = "notebook" if key == "slider" else "the library's fit"
    return Budget(median(bench.notebook(case)[key]), basis)


def trace(bench: Bench, case: Case) -> Budget:
    if case.algorithm == "gradient-boosting":
        return half_of("fit", median(bench.notebook(case)["fit"]))
    return slider(bench, case)


def start(bench: Bench, rows: int) -> Budget:
    return half_of("Orange", bench.orange(rows)["start"])


def memory(bench: Bench, case: Case) -> Budget:
    if case.algorithm == "kmeans" and not case.twist and case.rows <= 100_000:
        return Budget(bench.orange(case.rows)["peak"], "Orange")
    return GIGABYTE


def growth(factor: float) -> Budget:
    return Budget(factor * SLACK, f"{factor:g} × {SLACK}")
