"""One line of the results: our figure, beside what it must not pass."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from benchmarks.children import Unmeasured


@dataclass(frozen=True)
class Budget:
    limit: float
    # Where the limit comes from, with the peer's own figure.
    basis: str


@dataclass(frozen=True)
class Result:
    target: str
    what: str
    case: str
    rows: int | None
    unit: str = "ms"
    # One that does not bind is only reported.
    binds: bool = True
    ours: float | None = None
    budget: Budget | None = None
    # Why a figure is absent.
    failure: str = ""

    def measured(self, ours: Callable[[], float], budget: Callable[[], Budget | None]) -> Result:
        """If the peer can't be had, our own figure is still given."""
        result = self
        try:
            result = replace(result, ours=float(ours()))
            return replace(result, budget=budget())
        except Unmeasured as error:
            return replace(result, failure=str(error))
        except (ArithmeticError, IndexError, ValueError) as error:
            return replace(result, failure=f"too few samples: {error}")

    @property
    def ratio(self) -> float | None:
        return None if self.ours is None or self.budget is None else self.ours / self.budget.limit

    @property
    def verdict(self) -> str:
        if self.ratio is None:
            return "unmeasured" if self.failure else "without a peer"
        if self.ratio <= 1:
            return "met"
        return "missed" if self.binds else "over"


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}"
