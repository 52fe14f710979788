"""Opens one window on a case, and measures the parts that are asked for."""

import os
import traceback
from collections.abc import Callable

import visualiser
from benchmarks.ours import finer, grid, pointing, sliding, stepping
from benchmarks.ours.driver import Driver, instrument
from benchmarks.probe import answer, arrays, peak_mb, request
from visualiser.scenes.rival import with_versus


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

    def compare() -> None:
        name, values = asked["slider"]["name"], asked["slider"]["values"]
        other = asked["slider"]["detour"] or values[0]
        window.editor.change(with_versus(window.editor.scene, {name: other}))
        window.wait()
        driver.panels.append(window.workspace.captions[1])
        stepping.steps_forward(driver)

    # Those that change the parameters come last.
    parts: dict[str, Callable[[], None]] = {
        "formula": lambda: stepping.formulas(driver),
        "step": lambda: stepping.steps(driver),
        "forward": lambda: stepping.steps_forward(driver),
        "jump": lambda: stepping.jumps(driver),
        "animation": lambda: stepping.animations(driver),
        "pan": lambda: pointing.pans(driver),
        "zoom": lambda: pointing.zooms(driver),
        "hover": lambda: pointing.hovers(driver),
        "finer": lambda: finer.last_finer_step(driver),
        "memory": memory,
        "slider": slider,
        # The slider leaves a run whose steps have not been shown.
        "jump afterwards": lambda: stepping.jumps(driver, is_fresh=True),
        "compare": compare,
        "grid": lambda: grid.grid(driver, asked),
        "recording": lambda: sliding.stall_while_recording(driver, asked["slider"]),
        "charts": lambda: sliding.stalls_of_charts(driver),
    }
    status = 0
    for name, measure in parts.items():
        try:
            if name in asked["parts"]:
                measure()
        except Exception:
            traceback.print_exc()
            status = 1
    os._exit(status)


if __name__ == "__main__":
    main()
