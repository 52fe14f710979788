"""Steps and jumps, and what follows a step: its animation and its formula."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from benchmarks.ours.driver import Driver, painted_ms, paints, until
from benchmarks.probe import answer, since_ms, within
from visualiser.scenes.scene import Page

SAMPLES = 12


def _spread(count: int, wanted: int, offset: float) -> list[int]:
    """Indices below `count`, two or more apart, and shuffled so that any few are spread too."""
    # The half keeps both kinds of step in, where two take turns.
    stride = max(2, count // wanted) + 0.5
    places = np.arange(min(offset * stride, count - 1), count, stride).astype(int)
    return list(map(int, np.random.default_rng(0).permutation(places)))


def _record_afresh(driver: Driver) -> None:
    """The same run, with nothing cached on its steps or its data."""
    scene = driver.window.editor.scene
    assert scene is not None
    driver.window.editor.open(Page(replace(scene, source=replace(scene.source))))
    driver.window.wait()


def _before_a_pass(driver: Driver) -> None:
    """In a short run, each pass would come upon the steps that the last one showed."""
    if driver.window.step_count < 4 * SAMPLES:
        _record_afresh(driver)


def steps(driver: Driver) -> None:
    gaps = driver.window.step_count - 1
    for name, key, offset in (("forward", Qt.Key.Key_Right, 0), ("back", Qt.Key.Key_Left, 0.5)):
        times = []
        # A run of a few steps takes several passes to give enough of them.
        for shift in within(0.5, (0, 0.4, 0.8) if gaps < SAMPLES else (0,), 1):
            _before_a_pass(driver)
            for index in within(0.5, _spread(gaps, SAMPLES, (offset + shift) % 1)):
                driver.go(index + (name == "back"))
                times.append(driver.key_ms(key))
        answer(**{name: times})

    _before_a_pass(driver)
    into, inside, run = [], [], driver.window.run
    parents = [index for index, step in enumerate(run) if step.has_inside]
    for place in within(0.8, _spread(len(parents), SAMPLES, 0.25) if parents else []):
        driver.go(index := parents[place])
        into.append(driver.key_ms(Qt.Key.Key_Down))
        if (count := len(run[index].inside)) > 1:
            driver.go(index, (count - 1) // 2)
            inside.append(driver.key_ms(Qt.Key.Key_Right))
    answer(into=into, inside=inside)


def steps_forward(driver: Driver) -> None:
    """One pass, with no need to record again: a short run is walked from its start."""
    gaps, times = driver.window.step_count - 1, []
    for index in within(0.5, range(gaps) if gaps <= SAMPLES else _spread(gaps, SAMPLES, 0), 5):
        driver.go(index)
        times.append(driver.key_ms(Qt.Key.Key_Right))
    answer(forward=times)


def jumps(driver: Driver, is_fresh: bool = False) -> None:
    if not is_fresh:
        _before_a_pass(driver)
    driver.go(0)
    order = 1 + np.random.default_rng(1).permutation(driver.window.step_count - 1)
    times = []
    for index in within(0.5, order[:30].tolist(), 5):
        times.append(painted_ms(partial(driver.window.seek, index), driver.panels))
        driver.rest()
    answer(jump=times)


def animations(driver: Driver) -> None:
    """A frame costs all the work that the window does between it and the frame before."""
    frames = []
    for index in _spread(driver.window.step_count - 1, 2, 0.4):
        driver.go(index)
        driver.key_ms(Qt.Key.Key_Right)
        busy = 0.0
        while driver.stage.is_moving:
            before, start = paints[driver.stage], time.perf_counter()
            QApplication.processEvents()
            busy += since_ms(start)
            if paints[driver.stage] > before:
                frames.append(busy)
                busy = 0.0
            time.sleep(0.001)
    answer(animation=frames)


def formulas(driver: Driver) -> None:
    """From a step's first frame until its formula is painted, while the animation runs."""
    delays, seen, run, caption = [], {""}, driver.window.run, driver.caption
    for index in within(0.6, _spread(len(run) - 1, 6, 0.7)):
        driver.go(index)
        driver.key_ms(Qt.Key.Key_Right)
        start = time.perf_counter()
        if (latex := run[index + 1].formula) not in seen:
            seen.add(latex)
            until(lambda: caption.formula is not None)
            QApplication.sendPostedEvents()
            delays.append(since_ms(start))
    answer(formula=delays)
