"""Runs each probe in a process of its own, offscreen, and away from the user's settings."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.probe import ANSWER, LAUNCHED

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "chalkstep-benchmarks"
TIMEOUT_SECONDS = 90
# The window takes 92% by 90% of its screen, so on this one it opens at 1920×1080.
SCREEN = {"name": "bench", "x": 0, "y": 0, "width": 2087, "height": 1200, "logicalDpi": 96}


class Unmeasured(Exception):
    """Why there is no figure."""


class Answers(dict[str, Any]):
    """Asking for what a probe never answered raises the reason."""

    def __missing__(self, key: str) -> Any:
        raise Unmeasured(self.get("failure", f"the probe gave no {key}"))


class Children:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        (scratch / "screen.json").write_text(json.dumps({"screens": [SCREEN]}))
        unwanted = ("PYTHONDONTWRITEBYTECODE", "QT_")
        self._environment = {
            **{name: own for name, own in os.environ.items() if not name.startswith(unwanted)},
            "PYTHONPATH": str(ROOT),
            "QT_QPA_PLATFORM": "offscreen:configfile=screen.json",
            "XDG_DATA_HOME": str(scratch / "data"),
            "XDG_CONFIG_HOME": str(scratch / "config"),
            "XDG_CACHE_HOME": str(CACHE / "caches"),
        }
        self.failures: list[str] = []

    def probe(
        self, module: str, request: dict[str, Any], python: str = sys.executable, ratio: int = 1
    ) -> Answers:
        return self.run([python, "-m", f"benchmarks.{module}", json.dumps(request)], ratio)

    def run(self, command: list[str], ratio: int = 1) -> Answers:
        """What it answered, and `wall`: the milliseconds that the whole process took."""
        start = time.monotonic()
        extra = {LAUNCHED: repr(start), "QT_SCALE_FACTOR": str(ratio)}
        found = Answers()
        try:
            done = subprocess.run(
                command,
                cwd=self._scratch,
                env=self._environment | extra,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            output, errors = error.stdout or b"", ""
            found["failure"] = f"not done in {TIMEOUT_SECONDS} s"
        else:
            output, errors = done.stdout, done.stderr.decode(errors="replace").strip()
            if done.returncode:
                last = errors.splitlines()[-1][:70] if errors else ""
                found["failure"] = f"exit status {done.returncode}: {last}"
            else:
                found["wall"] = (time.monotonic() - start) * 1000
        # A process that was killed may have left half a line.
        for line in output.decode(errors="replace").split("\n")[:-1]:
            if line.startswith(ANSWER):
                found.update(json.loads(line.removeprefix(ANSWER)))
        if "failure" in found:
            self.failures.append(
                f"{' '.join(command[1:])[:600]}\n{errors[-2500:] or found['failure']}"
            )
        return found
