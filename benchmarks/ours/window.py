"""Opens one window on a case, and measures the parts that are asked for."""

import os
from collections.abc import Callable

import visualiser
from benchmarks.ours import finer, pointing, sliding, stepping
from benchmarks.ours.driver import Driver, instrument
from benchmarks.probe import answer, arrays, peak_mb, request


def main() -> None:
    asked = request()
    instrument()
    options = asked["parameters"] | asked["preparation"]
    window = visualiser.show(asked["algorithm"], *arrays(asked["data"]), block=False, **options)
    driver = Driver(window)
    driver.warm_up()
    assert window.devicePixelRatioF() == asked["pixel_ratio"]

    def memory() -> None:
        for share in (0.1, 0.9, 0.3, 0.7, 0.5, 1):
            driver.go(round(share * (window.step_count - 1)))
        answer(peak=peak_mb())

    def slider() -> None:
        if asked["reusing"]:
            reusing = asked["reusing"][1]
            answer(reusing=sliding.moves(driver, reusing))
            window.set_parameter(reusing["name"], asked["parameters"][reusing["name"]])
            window.wait()
        answer(slider=sliding.moves(driver, asked["slider"]))

    # Those that change the parameters come last.
    parts: dict[str, Callable[[], None]] = {
        "formula": lambda: stepping.formulas(driver),
        "step": lambda: stepping.steps(driver),
        "jump": lambda: stepping.jumps(driver),
        "animation": lambda: stepping.animations(driver),
        "pan": lambda: pointing.pans(driver),
        "zoom": lambda: pointing.zooms(driver),
        "hover": lambda: pointing.hovers(driver),
        "finer": lambda: finer.last_finer_step(driver),
        "memory": memory,
        "slider": slider,
        "recording": lambda: sliding.stall_while_recording(driver, asked["slider"]),
        "charts": lambda: sliding.stalls_of_charts(driver),
    }
    for name, measure in parts.items():
        if name in asked["parts"]:
            measure()
    os._exit(0)


if __name__ == "__main__":
    main()
