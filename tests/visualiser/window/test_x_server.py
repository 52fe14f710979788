"""The real program on a real X server, driven from outside."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QPoint

from tests.visualiser.window.user import ROOT, example, without_display
from visualiser.scenes import chalk

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="Needs Xvfb and xdotool, which `python3 launch.py test` installs on Debian and Ubuntu.",
)


@pytest.fixture
def display():
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen([*command, "-screen", "0", "1366x768x24"], pass_fds=[writing]) as server:
        os.close(writing)
        try:
            with os.fdopen(reading) as told:
                yield f":{int(told.readline())}"
        finally:
            server.terminate()


def eventually(answer):
    deadline = time.monotonic() + 30
    while not (found := answer()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_keys_and_the_mouse_drive_the_real_window(display, start, tmp_path):
    env, path = without_display(DISPLAY=display), tmp_path / "kmeans.chalk"

    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=30).stdout

    def focus(title):
        [found, *_] = eventually(
            lambda: xdotool("search", "--onlyvisible", "--name", title).split()
        )
        xdotool("windowfocus", "--sync", found)
        return found

    command = [sys.executable, ROOT / "main.py", "kmeans"]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as app:
        try:
            window = focus("Chalkstep")
            shape = dict(
                line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split()
            )
            # A twin of the same size tells where the slider is.
            twin = start("kmeans")
            twin.window.resize(int(shape["WIDTH"]), int(shape["HEIGHT"]))
            slider = twin.settle().control("n_clusters").slider
            middle = slider.mapTo(twin.window, QPoint(slider.width() // 2, slider.height() // 2))

            xdotool("key", "Right", "Right", "Down", "Right")
            xdotool("mousemove", "--window", window, middle.x(), middle.y(), "mousedown", 1)
            xdotool("mousemove_relative", slider.width(), 0, "mouseup", 1)
            eventually(lambda: "*" in xdotool("getwindowname", window))
            xdotool("key", "ctrl+s")
            focus("Save")
            xdotool("key", "Return")
            eventually(path.exists)
            [page] = chalk.read(path)
            most = example("kmeans").algorithm.parameter("n_clusters").slider[1]
            assert (page.address, page.scene.parameters["n_clusters"]) == ((2, 1), most)

            focus(path.name)
            xdotool("key", "ctrl+q")
            assert app.wait(30) == 0
            assert "Traceback" not in app.stderr.read()
        finally:
            app.kill()
