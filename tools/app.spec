"""What PyInstaller puts in the app. `python3 launch.py build` runs it."""

import re
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from visualiser import credits
from visualiser.assets import ASSETS
from visualiser.i18n import LANGUAGES

ROOT = ASSETS.parent
ICONS = {"win32": "chalkstep.ico", "darwin": "chalkstep.icns"}
ICON = str(ASSETS / "icons" / ICONS[sys.platform]) if sys.platform in ICONS else None

# Algorithms, views and export formats are imported by name, which PyInstaller can't follow.
OUR_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("algorithms", "visualiser")
    for path in (ROOT / package).rglob("*.py")
]
DATA = [
    (str(ASSETS), "assets"),
    *collect_data_files("ziamath"),
    *collect_data_files("latex2mathml"),
    # --version and the About box read these, and the licence texts are among them.
    *copy_metadata("chalkstep"),
    *(file for library in credits.libraries() for file in copy_metadata(library.name)),
]
if licence := credits.python_licence():
    DATA.append((str(licence), "assets/licences/python"))

UNUSED_MODULES = ["tkinter", "readline", "setuptools", "PySide6.QtNetwork", "PySide6.QtDBus"]
# Qt's plug-ins that the app has no use for. Each would bring further libraries with it.
UNUSED_PLUGINS = re.compile(
    r"egldeviceintegrations|generic|networkinformation|tls|gtk3|virtualkeyboard|qpdf|eglfs"
    r"|linuxfb|minimal|vnc|vkkhr"
)
LEFT_OUT = (
    # It is under the GPL, which would oblige whoever hands the app on to offer its source.
    "ffmpeg-",
    # A part of glibc, which must match the rest of the system's.
    "libmvec.",
    # It holds the name of the builder's folder.
    "direct_url.json",
)


def is_wanted(entry):
    path = Path(entry[0])
    if path.suffix == ".qm":
        return path.stem.removeprefix("qtbase_") in LANGUAGES
    return not path.name.startswith(LEFT_OUT)


def pythons_own(entry):
    """A Python may bring a newer copy of a library than the system's, which Qt's links lead to."""
    name, _, kind = entry
    own = Path(sys.base_prefix, "lib", name)
    return (name, str(own), kind) if kind == "BINARY" and own.is_file() else entry


def without_unused_plugins():
    """Before the analysis, so that what only they link to is never collected."""
    from PyInstaller.utils.hooks.qt import pyside6_library_info as qt

    collect = qt.collect_plugins
    qt.collect_plugins = lambda kind: [
        (source, folder)
        for source, folder in collect(kind)
        if not UNUSED_PLUGINS.search(f"{kind}/{Path(source).name}")
    ]


without_unused_plugins()
found = Analysis(
    [str(ROOT / "tools" / "app_start.py")],
    pathex=[str(ROOT)],
    datas=DATA,
    hiddenimports=[*OUR_MODULES, "ziamath.fonts", "imageio_ffmpeg.binaries"],
    excludes=UNUSED_MODULES,
)
modules = PYZ(found.pure)


def program(name, console):
    options = {"name": name, "console": console, "icon": ICON, "upx": False}
    return EXE(modules, found.scripts, exclude_binaries=True, **options)


# On Windows a program either has a console or never has one, so there is one of each kind.
PROGRAMS = {
    "win32": [("Chalkstep", False), ("chalkstep-cli", True)],
    "darwin": [("Chalkstep", False)],
}.get(sys.platform, [("chalkstep", True)])
folder = COLLECT(
    *(program(*each) for each in PROGRAMS),
    list(filter(is_wanted, [*map(pythons_own, found.binaries), *found.datas])),
    name="Chalkstep",
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(folder, name="Chalkstep.app", icon=ICON, version=credits.version())
