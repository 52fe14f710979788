"""Stepping into the step that has the most finer steps, and jumping to the last of them."""

import tracemalloc

from PySide6.QtCore import Qt

from benchmarks.ours.driver import Driver
from benchmarks.probe import answer


def _there_and_to_the_end(driver: Driver) -> tuple[float, float]:
    into = driver.key_ms(Qt.Key.Key_Down)
    driver.rest()
    last = driver.key_ms(Qt.Key.Key_End, Qt.KeyboardModifier.ShiftModifier)
    index, finer = driver.address
    assert finer == len(driver.window.run[index].inside) - 1
    return into, last


def last_finer_step(driver: Driver) -> None:
    run = driver.window.run
    # An assignment has a finer step for each row. Asking every step would do the work beforehand.
    first = next(k for k in range(1, len(run)) if len(run[k].inside) >= run.data.train_rows)
    *timed, weighed = [k for k in range(first + 1, len(run)) if type(run[k]) is type(run[first])]
    times = []
    for index in timed[:5] or [first]:
        driver.go(index)
        times.append(_there_and_to_the_end(driver))
    driver.go(weighed)
    tracemalloc.start()
    _there_and_to_the_end(driver)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    into, last = zip(*times, strict=True)
    answer(finer_into=into, finer_last=last, finer_memory=peak / 2**20)
