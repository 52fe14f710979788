"""The launcher's decisions. Nothing here installs anything."""

import pytest

import launch


@pytest.fixture
def bare_debian(monkeypatch):
    monkeypatch.setattr(launch, "loads", lambda library: False)
    monkeypatch.setattr(launch.shutil, "which", lambda name: name == "apt-get")


def test_each_command_asks_only_for_the_system_packages_that_it_needs(bare_debian):
    run, export, window, test = (
        set(launch.missing_packages(command)) for command in ("run", "export", "", "test")
    )
    assert set() == run < export < window < test
    assert "libxcb-cursor0" in window - export and {"xvfb", "xdotool"} <= test - window


def test_a_system_without_apt_is_not_asked_for_packages(bare_debian, monkeypatch):
    monkeypatch.setattr(launch.shutil, "which", lambda name: None)
    assert launch.missing_packages("test") == []


def test_without_the_right_to_install_it_gives_the_line_for_an_administrator(
    bare_debian, monkeypatch, capsys
):
    monkeypatch.setattr(launch.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(launch, "succeeds", lambda *command: pytest.fail(str(command)))
    assert not launch.apt_install(["libdbus-1-3"])
    assert "sudo apt-get install libdbus-1-3" in capsys.readouterr().err


def test_packages_are_installed_again_only_for_the_tests_or_a_new_lock(tmp_path, monkeypatch):
    calls, venv = [], tmp_path / ".venv"
    for path in (tmp_path / "uv.lock", tmp_path / "pyproject.toml", venv / launch.PYTHON):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    stand_ins = {
        "ROOT": tmp_path,
        "VENV": venv,
        "STAMP": venv / "stamp",
        "private_uv": lambda: "uv",
        "succeeds": lambda *command: calls.append("--dev" in command) is None,
    }
    for name, value in stand_ins.items():
        monkeypatch.setattr(launch, name, value)
    for dev in (False, False, True, True, False):
        launch.sync(dev)
    assert calls == [False, True]
    (tmp_path / "uv.lock").write_text("new")
    launch.sync(False)
    assert calls == [False, True, False]


def test_from_another_folder_pytest_is_told_where_the_tests_are(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test_own.py").touch()
    tests = str(launch.ROOT / "tests")
    assert launch.pytest_arguments(["-q"])[-2:] == [tests, "-q"]
    assert tests not in launch.pytest_arguments(["test_own.py::test_one"])
