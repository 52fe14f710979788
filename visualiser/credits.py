"""Whose work Chalkstep holds or runs on, and on what terms. The About box and the build show it."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from algorithms.core.messages import Text, msg
from visualiser.assets import ASSETS

LICENCES = ASSETS / "licences"
# Their wheels hold no licence text, so one entry speaks for them and for Qt itself.
_QT = ("pyside6_essentials", "shiboken6")
_LEGAL_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_STIX = "STIX Two Math, © 2001-2020 The STIX Fonts Project Authors."


@dataclass(frozen=True)
class Credit:
    name: Text
    summary: Text
    # In the authors' own words, and so never translated.
    terms: str
    is_markdown: bool = False


def version() -> str:
    """A checkout that runs without having been installed has none."""
    return next((own.version for own in distributions(name="chalkstep")), "")


def python_licence() -> Path | None:
    # The built app has a copy of its own. Otherwise, it depends on who packaged Python.
    places = (LICENCES / "python", Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next((path for own in places if (path := own / "LICENSE.txt").is_file()), None)


def libraries() -> list[Distribution]:
    """Those that Chalkstep needs, directly or not, as far as they are installed."""
    found: dict[str, Distribution] = {}
    wanted = ["chalkstep", "imageio-ffmpeg"]
    while wanted:
        for own in distributions(name=wanted.pop()):
            if found.setdefault(own.name.lower(), own) is own:
                needs = [need for need in own.requires or () if "extra ==" not in need]
                wanted += [re.split(r"[^\w.-]", need)[0] for need in needs]
    return [found[name] for name in sorted(found) if name != "chalkstep"]


def everything() -> list[Credit]:
    return [*_ours(), _qt(), _python(), _typefaces(), *_others()]


def _read(*paths: Path) -> str:
    texts = (path.read_text("utf-8", errors="replace").strip("\n") for path in paths)
    return f"\n\n{'-' * 40}\n\n".join(texts)


def _legal_texts(library: Distribution) -> str:
    paths = [
        Path(str(file.locate()))
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and _LEGAL_FILE.search(str(file))
    ]
    return _read(*sorted(filter(Path.is_file, paths), key=lambda path: (len(path.parts), path)))


def _ours() -> Iterator[Credit]:
    own = _legal_texts(distribution("chalkstep")) if version() else _read(ASSETS.parent / "LICENSE")
    yield Credit(
        "Chalkstep",
        msg("Chalkstep is free to use, copy and change, under the MIT licence."),
        own,
    )
    yield Credit(
        msg("Data sets"),
        msg("The real data sets are the work of the people named below."),
        _read(ASSETS / "datasets" / "CREDITS.md"),
        is_markdown=True,
    )


def _qt() -> Credit:
    return Credit(
        "Qt, PySide6",
        msg(
            "Chalkstep uses Qt and PySide6, unchanged, under the GNU Lesser General Public "
            "License, version 3. You may replace them with builds of your own."
        ),
        _read(*(LICENCES / name for name in ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt"))),
    )


def _python() -> Credit:
    path = python_licence()
    terms = _read(path) if path else "https://docs.python.org/3/license.html"
    return Credit("Python", _version_and_licence(platform.python_version(), "PSF-2.0"), terms)


def _typefaces() -> Credit:
    return Credit(
        msg("Typefaces"),
        msg("The text is set in Inter, and the formulas in STIX Two Math."),
        f"{_STIX}\n{_read(ASSETS / 'fonts' / 'OFL.txt')}",
    )


def _others() -> Iterator[Credit]:
    for library in libraries():
        if library.name.lower() not in _QT:
            licence = _licence_name(library)
            supplied = LICENCES / f"{library.name}.txt"
            terms = _legal_texts(library) or (_read(supplied) if supplied.exists() else licence)
            yield Credit(library.name, _version_and_licence(library.version, licence), terms)


def _version_and_licence(number: str, licence: str) -> Text:
    return msg("Version {version}. Licence: {licence}.", version=number, licence=licence)


def _licence_name(library: Distribution) -> str:
    """Packages have had three places to put it, and some put the whole text in the last."""
    facts = library.metadata
    classifiers = facts.get_all("Classifier", [])
    names: list[str] = [
        *facts.get_all("License-Expression", []),
        *(own.rpartition(":: ")[2] for own in classifiers if own.startswith("License")),
        *facts.get_all("License", []),
    ]
    return names[0].partition("\n")[0] if names else "?"
