"""What the app remembers between starts, and where."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

RECENT_FILES = 8


def data_folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place)) / "Chalkstep"


def _store() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def is_on(name: str, default: bool) -> bool:
    return bool(_store().value(name, default, bool))


def switch(name: str, on: bool) -> None:
    _store().setValue(name, on)


def recent_files() -> list[Path]:
    names = _store().value("recent", [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    _store().setValue("recent", [str(own) for own in paths][:RECENT_FILES])


def language() -> str | None:
    """The one that was last chosen in the window."""
    return str(_store().value("language", "", str)) or None


def choose_language(name: str) -> None:
    _store().setValue("language", name)
