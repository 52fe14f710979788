"""What reaches a console, a pipe or a file that doesn't speak UTF-8."""

import ctypes
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QMessageBox

from algorithms import catalogue
from tests.visualiser.window.user import ROOT
from visualiser.cli import main, streams


def written(text, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True)
    streams.write_in(encoding, stream)
    stream.write(text)
    return stream.buffer.getvalue().decode(encoding)


@pytest.fixture
def through_cp932(tmp_path, monkeypatch):
    """The bytes that a real process leaves on stdout and on stderr."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        env = {**os.environ, "PYTHONIOENCODING": "cp932", "PYTHONUTF8": "0"}
        command = [sys.executable, ROOT / "main.py", *line.split()]
        done = subprocess.run(command, env=env, capture_output=True, timeout=60)
        return done.stdout, done.stderr

    return run


def test_japanese_results_and_errors_read_as_japanese_in_cp932(through_cp932):
    text = through_cp932("run tree --data iris --steps --lang ja")[0].decode("cp932")
    assert "決定木" in text and "≦" in text and "\\" not in text
    assert "エラー" in through_cp932("run tre --lang ja")[1].decode("cp932")


def test_json_through_cp932_is_ascii_and_loses_nothing(through_cp932, report):
    line = "run tree --data iris --steps --lang ja"
    found = json.loads(through_cp932(f"{line} --json")[0].decode("ascii"))
    assert found == report(line) and "≤" in "".join(found["captions"])


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "α·x₀ ≤ ½λ² café 한"),
        ("cp932", "α・x0 ≦ (1/2)λ^2 cafe \\ud55c"),
        ("cp1252", "alpha·x0 <= ½lambda² café \\ud55c"),
        ("cp437", "α·x0 ≤ ½lambda² café \\ud55c"),
    ],
)
def test_a_sign_that_the_code_page_lacks_is_spelled_another_way(encoding, expected):
    assert written("α·x₀ ≤ ½λ² café 한", encoding) == expected


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec=None)), st.sampled_from(["cp932", "cp1252", "ascii", "utf-8"]))
def test_no_letter_is_refused_or_dropped(text, encoding):
    assert len(written(text, encoding)) >= len(text)


@pytest.mark.parametrize(("language", "encoding"), [("ja", "cp932"), ("en", "cp437")])
def test_no_opening_example_needs_an_escape(chalkstep, language, encoding):
    lines = ["list", *(f"run {own} --steps" for own in catalogue.MODULES)]
    letters = {own for line in lines for own in chalkstep(f"{line} --lang {language}").stdout}
    assert [own for own in letters if "\\u" in written(own, encoding)] == []


@pytest.mark.parametrize(
    ("page", "is_pipe", "variables", "expected"),
    [
        (932, True, {}, "cp932"),
        (932, False, {}, "utf-8"),
        (0, True, {}, "utf-8"),
        (932, True, {"PYTHONUTF8": "1"}, "utf-8"),
        (932, False, {"PYTHONIOENCODING": "cp932:strict"}, "cp932"),
    ],
)
def test_on_windows_only_a_pipe_gets_the_code_page_of_the_console(
    page, is_pipe, variables, expected, tmp_path, monkeypatch
):
    reader, writer = os.pipe()
    kernel = SimpleNamespace(GetConsoleOutputCP=lambda: page)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(os, "environ", variables)
    with (
        os.fdopen(reader, "rb"),
        os.fdopen(writer, "w", encoding="cp1252") as pipe,
        (tmp_path / "out.txt").open("w", encoding="cp1252") as file,
    ):
        found = streams.encoding_for(pipe if is_pipe else file)
    monkeypatch.undo()
    assert found == expected


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [("export kmeans --size 640x480 -o a.png", 0, None), ("gone.chalk", 2, "no file gone.chalk")],
)
def test_a_program_with_no_streams_works_and_complains_in_a_box(
    line, status, complaint, qapp, tmp_path, monkeypatch
):
    shown = []
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as end:
        patch.chdir(tmp_path)
        patch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
        patch.setattr(sys, "argv", ["chalkstep", *line.split()])
        for name in ("stdout", "stderr", "__stderr__"):
            patch.setattr(sys, name, None)
        main()
    assert end.value.code == status
    assert complaint in shown[0] if complaint else not shown and (tmp_path / "a.png").exists()
