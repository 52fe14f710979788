"""Set up whatever Chalkstep lacks on this machine, then open it, test it or build the app.

    python3 launch.py [arguments for chalkstep]
    python3 launch.py test [arguments for pytest]
    python3 launch.py build

The app runs on the Python in .python-version, which uv finds or downloads. This file runs on
whichever started it, so old Pythons must be able to parse it and reach the version check.
"""

import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"The launcher needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Install a newer one from https://www.python.org and run this again with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "launch-stamp"
PRIVATE = ROOT / ".launch"
FONT_STAMP = PRIVATE / "font-stamp"
PINS = ("uv.lock", "pyproject.toml", ".python-version")
UV_VERSION = "0.14.1"
PYTHON = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"

# What Qt links to, and the Debian package of each. The packages bring their own dependencies.
DRAWING = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
TEST_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool"}
# Ubuntu's is a snap, which may not install. Without it, the tests in a browser are skipped.
TEST_PROGRAMS |= {} if Path("/etc/dpkg/origins/ubuntu").exists() else {"chromium": "chromium"}
JAPANESE_FONT = "fonts-noto-cjk"
COMMANDS_THAT_ONLY_PRINT = ("list", "run", "--help", "-h", "--version")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Run a set-up command, leaving stdin and stdout to the app."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def command_in(arguments: list[str]) -> str:
    """The first word, unless that chooses the language."""
    first = arguments[0] if arguments else ""
    if first.partition("=")[0] == "--lang":
        return command_in(arguments[1 if "=" in first else 2 :])
    return first


def missing_packages(command: str) -> list[str]:
    if command in COMMANDS_THAT_ONLY_PRINT or not shutil.which("apt-get"):
        return []
    libraries = DRAWING if command == "export" else DRAWING | X11
    missing = [package for library, package in libraries.items() if not loads(library)]
    if command == "test":
        missing += [package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)]
    if command == "build":
        # PyInstaller needs objdump, and Python as a library, which Debian packages separately.
        missing += [] if shutil.which("objdump") else ["binutils"]
        name = "python" + (ROOT / ".python-version").read_text("utf-8").strip()
        is_debians = Path("/usr/bin", name).exists()
        missing += [f"lib{name}"] if is_debians and not loads(f"lib{name}.so.1.0") else []
    return missing


def apt_install(packages: list[str]) -> bool:
    names = " ".join(packages)
    fetch = f"apt-get install -y -qq --no-install-recommends {names}"
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if shutil.which("apt-get") and (not sudo or shutil.which("sudo")):
        say(f"Installing system packages with {' '.join([*sudo, 'apt-get'])}: {names}")
        # One shell, so that sudo asks once. An unrelated broken source may fail the update.
        script = f"apt-get update -qq; DEBIAN_FRONTEND=noninteractive {fetch}"
        if succeeds(*sudo, "sh", "-c", script):
            return True
    say(
        "Some system packages are missing and could not be installed. An administrator can run:\n"
        f"    sudo apt-get update && sudo apt-get install {names}"
    )
    return False


def has_japanese_font() -> bool:
    if shutil.which("fc-list"):
        return bool(subprocess.run(["fc-list", ":lang=ja"], capture_output=True).stdout)
    # Qt needs only fontconfig's library, so its programs may be absent.
    return any(Path("/usr/share/fonts").rglob("*CJK*"))


def install_japanese_font(command: str) -> None:
    """The app works without one, in English, so nothing that happens here may stop it."""
    if command in COMMANDS_THAT_ONLY_PRINT or not shutil.which("apt-get"):
        return
    # Someone who can't install it is asked for a password once, and not at every start.
    if FONT_STAMP.exists() and command != "test":
        return
    with suppress(OSError):
        FONT_STAMP.parent.mkdir(exist_ok=True)
        FONT_STAMP.touch()
    with suppress(OSError, KeyboardInterrupt):
        if not has_japanese_font():
            say("This machine has no Japanese font. English works without one: Ctrl-C skips it.")
            apt_install([JAPANESE_FONT])


def python_with_pip() -> str | Path:
    if find_spec("pip"):
        return sys.executable
    if find_spec("ensurepip") and succeeds(sys.executable, "-m", "venv", PRIVATE / "pip"):
        return PRIVATE / "pip" / PYTHON
    # Debian's python3 comes with neither.
    if not apt_install(["python3-pip"]):
        sys.exit(1)
    return sys.executable


def private_uv() -> str:
    folder = PRIVATE / f"uv-{UV_VERSION}"
    places = os.pathsep.join(str(folder / name) for name in ("bin", "Scripts"))
    if not shutil.which("uv", path=places):
        options = ["--quiet", "--upgrade", "--disable-pip-version-check", f"--target={folder}"]
        succeeds(python_with_pip(), "-m", "pip", "install", *options, f"uv=={UV_VERSION}")
    return shutil.which("uv", path=places) or sys.exit(
        f"Could not install uv. Check the network, and that you may write to {ROOT}."
    )


def install(venv: Path, *choices: str) -> None:
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(venv)
    # A school's proxy may need the system's certificates.
    if not succeeds(
        private_uv(), "sync", "--frozen", "--system-certs", *choices, f"--project={ROOT}"
    ):
        sys.exit("Could not install Python or its packages. See the error above, then try again.")


def sync(dev: bool) -> None:
    """Bring the environment up to the lock file, unless its stamp says that it already is."""
    # The folder counts because the environment's scripts hold their full path.
    inputs = [bytes(ROOT), *((ROOT / name).read_bytes() for name in PINS)]
    app_stamp = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    dev_stamp = f"{app_stamp} dev"
    wanted = dev_stamp if dev else app_stamp
    is_stamped = STAMP.exists() and STAMP.read_text("utf-8") in (wanted, dev_stamp)
    if is_stamped and (VENV / PYTHON).exists():
        return

    say(f"Installing Chalkstep's Python packages into {VENV}")
    # --inexact keeps the dev group in place.
    install(VENV, "--inexact", "--dev" if dev else "--no-dev")
    STAMP.write_text(wanted, "utf-8")


def build() -> int:
    """In an environment of its own, so that no test tool can end up inside the app."""
    install(PRIVATE / "app", "--no-dev", "--group=app", "--extra=video")
    os.chdir(ROOT)
    return hand_over([str(PRIVATE / "app" / PYTHON), "-m", "tools.build_app"])


def pytest_arguments(arguments: list[str]) -> list[str]:
    """Outside the project's folder, pytest has to be told where the tests are."""
    if Path.cwd() != ROOT and not any(Path(word.split("::")[0]).exists() for word in arguments):
        arguments = [str(ROOT / "tests"), *arguments]
    # The user's own words come last, so that -n0 runs the tests in one process.
    in_parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    return ["-P", "-m", "pytest", *in_parallel, *arguments]


def hand_over(program: list[str]) -> int:
    if sys.platform != "win32":
        os.execv(program[0], program)
    # On Windows, exec would return to the shell at once and lose the exit status. Ctrl-C reaches
    # both processes, and is left to the app, which may have work to save.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(program)


def main(arguments: list[str]) -> int:
    command = command_in(arguments)
    missing = missing_packages(command)
    if missing and not apt_install(missing):
        # Qt would abort and bury the advice, unless it has some other platform than X to try.
        other_platform = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("QT_QPA_PLATFORM")
        if command not in ("export", "test") and not other_platform:
            return 1
    if command == "build":
        return build()
    install_japanese_font(command)
    sync(dev=command == "test")

    python = str(VENV / PYTHON)
    if command == "test":
        # Each core has a process already, and the oracles' threads would only wait for each other.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        program = [python, *pytest_arguments(arguments[1:])]
    else:
        program = [python, str(ROOT / "main.py"), *arguments]
    return hand_over(program)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
