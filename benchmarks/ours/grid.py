"""A grid search: how soon its first cell is on screen, and how long the whole takes to record."""

from dataclasses import replace
from functools import partial
from typing import Any

import algorithms
from benchmarks.ours.driver import Driver, painted_ms, until
from benchmarks.probe import answer, arrays, timed_ms, within
from visualiser.scenes.scene import Page


def _first_cell_ms(driver: Driver, seed: int | None) -> float:
    """From opening the scene or, given a seed, from a slider move on the last step."""
    window, old, scene = driver.window, driver.window.run, driver.window.editor.scene
    assert scene is not None

    def has_a_cell() -> bool:
        shown = driver.caption.position
        if shown is None or shown.run is old or len(shown.run) < 2:
            return False
        if seed is None:
            window.seek(1)
        return driver.address[0] > 0

    def begin() -> None:
        if seed is None:
            window.editor.open(Page(replace(scene, source=replace(scene.source))))
        else:
            window.set_parameter("random_state", seed)
        until(has_a_cell)

    driver.go(-1)
    took = painted_ms(begin, driver.panels)
    window.wait()
    return took


def grid(driver: Driver, asked: dict[str, Any]) -> None:
    answer(first_cell=[_first_cell_ms(driver, None) for _ in within(1, range(3), 2)])
    answer(first_cell_again=[_first_cell_ms(driver, seed) for seed in within(1, (11, 12, 13), 2)])
    trace = partial(algorithms.trace, "grid-search", *arrays(asked["data"]), **asked["parameters"])
    answer(whole=[timed_ms(trace) for _ in within(1, range(3), 2)])
