"""Builds the self-contained app into dist/, tries it, and packs it: `python3 launch.py build`."""

import ast
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from algorithms import catalogue
from visualiser import credits
from visualiser.assets import ASSETS
from visualiser.export import FORMATS
from visualiser.scenes.lessons import LESSONS

ROOT = ASSETS.parent
DIST, WORK = ROOT / "dist", ROOT / "build"
FOLDER = DIST / "Chalkstep"
PROGRAM = {
    "win32": FOLDER / "chalkstep-cli.exe",
    "darwin": FOLDER / "Chalkstep.app" / "Contents" / "MacOS" / "Chalkstep",
}.get(sys.platform, FOLDER / "chalkstep")


def freeze() -> None:
    places = [f"--distpath={DIST}", f"--workpath={WORK}", str(ROOT / "tools" / "app.spec")]
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, *places], check=True)
    if sys.platform == "darwin":
        # The bundle has a copy of everything in the folder, and takes its place there.
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / "Chalkstep.app").rename(FOLDER / "Chalkstep.app")
    elif sys.platform == "linux":
        shutil.copy(ASSETS / "icons" / "chalkstep.png", FOLDER)


def system_licences() -> Iterator[tuple[str, str]]:
    """On Linux some of the system's libraries are copied in. Debian keeps their terms on file."""
    if not shutil.which("dpkg-query"):
        return
    [collected] = ast.literal_eval((WORK / "app" / "COLLECT-00.toc").read_text("utf-8"))
    sources = [Path(source) for _, source, kind in collected if kind == "BINARY"]
    # By folder and name alone, because /lib and /usr/lib are the same place.
    names = [f"*/{own.parent.name}/{own.name}" for own in sources if sys.prefix not in str(own)]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, encoding="utf-8")
    for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).is_file():
            yield package, path.read_text("utf-8", errors="replace")


def write_licences() -> None:
    ours = [(str(own.name), f"{own.summary}\n\n{own.terms}") for own in credits.everything()]
    rule = "=" * 80
    parts = [f"{rule}\n{name}\n{rule}\n{text}\n" for name, text in (*ours, *system_licences())]
    (FOLDER / "LICENCES.txt").write_text("\n".join(parts), "utf-8")


def try_out(folder: Path) -> None:
    """A module or a file that was left out shows only when the app asks for it."""

    def run(*words: str) -> str:
        # With no PATH, the app can't lean on a Python that is installed here.
        env = {**os.environ, "PATH": "", "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            [PROGRAM, *words], cwd=folder, env=env, capture_output=True, encoding="utf-8"
        )
        if done.returncode or "Traceback" in done.stderr:
            sys.exit(f"The app fails at: {' '.join(words)}\n{done.stderr}")
        return done.stdout

    if credits.version() not in run("--version"):
        sys.exit("The app does not know its version.")
    if run("list", "--lang=ja") == run("list"):
        sys.exit("The app has no Japanese.")
    if len(json.loads(run("list", "--json"))["lessons"]) != len(LESSONS):
        sys.exit("The app lacks some lessons.")
    (folder / "表.csv").write_text("高さ;幅|奥\n1;2|3\n3;5|4\n8;13|5\n", "cp932")
    run("run", "kmeans", "--data=表.csv", "--features=高さ", "--set=n_clusters=2")
    small = "--size=1280x720"
    for algorithm in catalogue.MODULES:
        run("export", algorithm, small, "--step=1", "-o", "step.png")
    for suffix in FORMATS.keys() - {".mp4"}:
        run("export", "tree", small, "--frames=3", "-o", f"run{suffix}")


def pack() -> Path:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    name = f"Chalkstep-{credits.version()}-{system}-{platform.machine().lower()}"
    # A zip made here would lose the links and permissions that the other systems need.
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(DIST / name), kind, DIST, FOLDER.name))


def main() -> None:
    print("Building the app. This takes a few minutes.", flush=True)
    freeze()
    write_licences()
    print("Trying every algorithm and format in it.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try_out(Path(folder))
    archive = pack()
    print(f"The app is in {FOLDER}, and packed as {archive.name}", end=" ")
    print(f"({archive.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
