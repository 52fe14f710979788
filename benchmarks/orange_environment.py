"""Installs Orange, on first use, into an environment of its own in the user's cache folder."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.children import CACHE, Unmeasured

REQUIREMENTS = Path(__file__).parent / "peers" / "orange-requirements.txt"
FOLDER = CACHE / "orange"


def orange_python() -> str:
    python, stamp = FOLDER / "bin" / "python", FOLDER / "installed.txt"
    wanted = REQUIREMENTS.read_text()
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return str(python)
    print(f"Installing Orange into {FOLDER}. This takes a few minutes, once.", file=sys.stderr)
    if uv := shutil.which("uv"):
        _run(uv, "venv", "--allow-existing", "--python", sys.executable, FOLDER)
        _run(uv, "pip", "install", "--python", python, "-r", REQUIREMENTS)
    else:
        _run(sys.executable, "-m", "venv", FOLDER)
        _run(python, "-m", "pip", "install", "-r", REQUIREMENTS)
    stamp.write_text(wanted)
    return str(python)


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        print(done.stderr[-2000:], file=sys.stderr)
        raise Unmeasured("Orange could not be installed")
