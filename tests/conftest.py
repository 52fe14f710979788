"""No test needs a display, or depends on the user's language, settings or recovered work."""

import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# It comes before every other way of telling the system's language, in child processes too.
os.environ["LANGUAGE"] = "en"
# Or on Windows a child process would write to its pipe in the console's code page.
os.environ["PYTHONIOENCODING"] = "utf-8"


def pytest_configure(config):
    # The offscreen platform says this of itself whenever a dialog or a menu opens.
    config.addinivalue_line("qt_log_ignore", "^This plugin does not support")
    # And QTest says this of a drag that leaves the window, which some tests mean to do.
    config.addinivalue_line("qt_log_ignore", "^Mouse event at .* occurs outside target window")


@pytest.fixture(autouse=True)
def back_to_english():
    from visualiser.i18n import use_language

    yield
    use_language("en")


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
