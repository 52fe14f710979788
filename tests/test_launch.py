"""The launcher's decisions. Nothing here installs anything."""

import re
from types import SimpleNamespace

import pytest

import launch
from visualiser.speaking import NO_FONT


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
    for path in (*(tmp_path / name for name in launch.PINS), venv / launch.PYTHON):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    stand_ins = {
        "ROOT": tmp_path,
        "VENV": venv,
        "STAMP": venv / "stamp",
        "install": lambda venv, *choices: calls.append("--dev" in choices),
    }
    for name, value in stand_ins.items():
        monkeypatch.setattr(launch, name, value)
    for dev in (False, False, True, True, False):
        launch.sync(dev)
    assert calls == [False, True]
    (tmp_path / "uv.lock").write_text("new", "utf-8")
    launch.sync(False)
    assert calls == [False, True, False]


def test_from_another_folder_pytest_is_told_where_the_tests_are(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test_own.py").touch()
    tests = str(launch.ROOT / "tests")
    assert launch.pytest_arguments(["-q"])[-2:] == [tests, "-q"]
    assert tests not in launch.pytest_arguments(["test_own.py::test_one"])


def test_the_users_choice_of_processes_comes_after_ours():
    words = launch.pytest_arguments(["-n0"])
    assert words.index("--numprocesses=auto") < words.index("-n0")


@pytest.mark.parametrize("line", ["--lang ja run tree", "--lang=ja list", "--version", "-h"])
def test_a_command_that_only_prints_installs_no_system_package(line, machine):
    assert launch.main(line.split()) == 0 and machine.asked == []


@pytest.fixture
def machine(bare_debian, tmp_path, monkeypatch):
    """A Debian with Qt's libraries and no Japanese font. The app opens if `main` gives 0."""
    machine = SimpleNamespace(asked=[], has_font=False, apt=lambda: True)

    def apt_install(packages):
        machine.asked += packages
        return machine.apt()

    stand_ins = {
        "FONT_STAMP": tmp_path / ".launch" / "stamp",
        "loads": lambda library: True,
        "has_japanese_font": lambda: machine.has_font,
        "apt_install": apt_install,
        "sync": lambda dev: None,
        "hand_over": lambda program: 0,
    }
    for name, value in stand_ins.items():
        monkeypatch.setattr(launch, name, value)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    return machine


def interrupted():
    raise KeyboardInterrupt


@pytest.mark.parametrize("outcome", [lambda: True, lambda: False, interrupted])
def test_the_font_is_tried_once_and_the_app_opens_whatever_comes_of_it(machine, outcome):
    machine.apt = outcome
    assert [launch.main([]), launch.main([])] == [0, 0]
    assert machine.asked == ["fonts-noto-cjk"] and machine.asked[0] in str(NO_FONT)


def test_the_tests_ask_for_the_font_again_since_they_need_it(machine):
    launch.main([])
    launch.main(["test"])
    assert machine.asked.count("fonts-noto-cjk") == 2


def test_a_machine_with_a_japanese_font_is_not_given_another(machine):
    machine.has_font = True
    assert launch.main([]) == 0 and machine.asked == []


def test_the_app_opens_from_a_folder_where_no_stamp_can_be_written(machine, tmp_path):
    (tmp_path / ".launch").touch()
    assert launch.main([]) == 0


def test_the_lock_names_only_the_public_index():
    hosts = set(re.findall(r"https?://([^/\"]+)", (launch.ROOT / "uv.lock").read_text("utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
