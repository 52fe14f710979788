"""Slider moves, and how long the window ignores input while it works."""

from functools import partial
from typing import Any

from benchmarks.ours.driver import Driver, longest_stall_ms, painted_ms
from benchmarks.probe import answer, slider_values
from visualiser.figures.figure import Request
from visualiser.panels.companions import CompanionPane
from visualiser.views.shared.clusters import SILHOUETTES
from visualiser.views.shared.sweep import SWEEP
from visualiser.views.shared.view import Companion

RECORDING_SECONDS, CHART_SECONDS = 4, 1


def _take_detour(driver: Driver, slider: dict[str, Any]) -> None:
    if slider["detour"] is not None:
        driver.window.set_parameter(slider["name"], slider["detour"])
        driver.rest()


def moves(driver: Driver, slider: dict[str, Any]) -> list[float]:
    window, name, times = driver.window, slider["name"], []

    def move(value: Any) -> None:
        window.set_parameter(name, value)
        window.wait()

    driver.go(-1)
    for value in slider_values(slider):
        _take_detour(driver, slider)
        before = window.run
        assert before.parameters[name] != value
        times.append(painted_ms(partial(move, value), driver.panels))
        shown = driver.caption.position
        assert window.run is not before and window.run.parameters[name] == value
        assert shown is not None and shown.run is window.run and shown.is_last
        driver.rest()
    return times


def stall_while_recording(driver: Driver, slider: dict[str, Any]) -> None:
    window = driver.window
    driver.go(-1)
    _take_detour(driver, slider)
    move = partial(window.set_parameter, slider["name"], slider["values"][-1])
    if window.run.parameters[slider["name"]] == slider["values"][-1]:
        move = partial(window.set_parameter, slider["name"], slider["values"][0])
    recording = longest_stall_ms(move, lambda: not window.recorder.is_recording, RECORDING_SECONDS)
    answer(recording=recording)
    window.wait()


def stalls_of_charts(driver: Driver) -> None:
    def ask(pane: CompanionPane, chart: Companion) -> None:
        pane.pick(chart)
        if chart.make is SILHOUETTES.make:
            # As the button does, where there are too many rows to start unasked.
            pane.offered.emit(Request("silhouettes"))

    for name, kind in (("silhouettes", SILHOUETTES), ("sweep", SWEEP)):
        for pane in (driver.workspace.upper_pane, driver.workspace.lower_pane):
            # A view may hold its own copy of the companion.
            for chart in [own for own in pane.companions if own.make is kind.make]:
                stall = longest_stall_ms(partial(ask, pane, chart), lambda: False, CHART_SECONDS)
                answer(**{name: stall})
                pane.drop(chart)
                pane.changed.emit()
                driver.rest()
