"""No test needs a display, and none touches the user's own settings or recovered work."""

import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def pytest_configure(config):
    # The offscreen platform says this of itself whenever a dialog or a menu opens.
    config.addinivalue_line("qt_log_ignore", "^This plugin does not support")
    # And QTest says this of a drag that leaves the window, which some tests mean to do.
    config.addinivalue_line("qt_log_ignore", "^Mouse event at .* occurs outside target window")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    from visualiser import settings, spare

    home = tmp_path_factory.mktemp("home")
    # Child processes read these: the first on Linux, the second on macOS. Windows has no such name.
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("CFFIXED_USER_HOME", str(home))
    for module in (settings, spare):
        monkeypatch.setattr(module, "data_folder", lambda: home / "Chalkstep")
    return home / "Chalkstep"
