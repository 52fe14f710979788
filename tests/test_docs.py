"""The manual stays true to the program. Its commands and its examples are run as written."""

import re
import shlex
import sys
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from algorithms import catalogue
from tests.visualiser.window.user import User, example, python
from tools import topic_pages
from visualiser import actions
from visualiser.application import open_window
from visualiser.cli import commands
from visualiser.scenes import chalk
from visualiser.scenes.lessons import LESSONS
from visualiser.scenes.scene import Page
from visualiser.window import Window

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(DOCS.rglob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
PROGRAM = re.compile(r"(chalkstep|python3?|py|pip|pipx|uv|pytest|ffmpeg|sudo) \S")
# The launcher hands its arguments to the same program, as test_launch.py shows.
CHALKSTEP = re.compile(r"(chalkstep|(python3|py) launch\.py|python main\.py)( |$)(?!test|build)")
# In prose, these only name a command.
NAMES = ("chalkstep run", "chalkstep export")
# Each is checked as far as it can be, by `check_without_running`.
NOT_RUN = {
    r"(python3|py) launch\.py test|(python -m )?pytest ": "It would run the tests inside a test.",
    r"(python3|py) launch\.py build": "It downloads PyInstaller, and takes minutes.",
    r"((python3?|py) -m )?(pip|pipx|uv|venv) |sudo ": "It installs from the network.",
    r"python -m benchmarks": "It takes minutes, and needs an idle machine.",
    r"ffmpeg ": "It is another program, which need not be installed.",
}
# The name of the folder that each writes to. A test points it elsewhere.
TOOLS = {"translations": "LOCALE", "topic_pages": "FOLDER", "draw_icons": "ICONS"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *kinds):
    return [body for kind, body in FENCE.findall(text_of(page)) if kind in kinds]


def commands_in(page):
    """Each line of its shell blocks, and each command in its prose."""
    lines = [line for body in blocks(page, "sh", "") for line in body.splitlines()]
    spans = re.findall(r"`([^`]+)`", FENCE.sub("", text_of(page)))
    lines += [span for span in spans if PROGRAM.match(span) and span not in NAMES]
    return [shlex.join(words) for line in lines if (words := shlex.split(line, comments=True))]


COMMANDS = list(dict.fromkeys(line for page in PAGES for line in commands_in(page)))


@pytest.fixture
def readers_folder(qapp, tmp_path, monkeypatch):
    """With the files that the manual supposes its reader to have."""
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["hours", "homework", "passed"])
    for row in range(20):
        book.active.append([row, row * 7 % 10, "yes" if row > 8 else "no"])
    book.save(tmp_path / "marks.xlsx")
    pages = [Page(example(own), stops=((1,),), title=own) for own in ("tree", "adaboost")]
    chalk.write(tmp_path / "week-3.chalk", pages)
    (tmp_path / "docs" / "pictures").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def chalkstep(*words):
    assert not commands.main(list(words), "chalkstep", standalone_mode=False)


def run_chalkstep(words, capsys):
    closed = []

    def close_the_window():
        for window in QApplication.topLevelWidgets():
            if isinstance(window, Window) and window.isVisible():
                window.wait()
                closed.append(window.note.text if window.note.isVisible() else "")
                window.close_without_asking()

    timer = QTimer(interval=10)
    timer.timeout.connect(close_the_window)
    only_prints = {"list", "run", "--help", "--version"} & {*words}
    if not only_prints and "export" not in words:
        timer.start()
    try:
        chalkstep(*words)
    finally:
        timer.stop()
    if "export" in words:
        assert Path(words[words.index("-o") + 1]).stat().st_size > 100
    elif only_prints:
        assert capsys.readouterr().out
    else:
        assert closed == [""]


def run_tool(module, arguments, folder, monkeypatch):
    monkeypatch.setattr(import_module(module), TOOLS[module.removeprefix("tools.")], folder)
    folder.mkdir()
    main = import_module(module).main
    if module == "tools.translations":
        (folder / "ja" / "LC_MESSAGES").mkdir(parents=True)
        main(arguments)
    elif module == "tools.topic_pages":
        main(arguments, standalone_mode=False)
    else:
        main(*arguments)
    assert any(own.is_file() for own in folder.rglob("*"))


def check_without_running(words):
    if "benchmarks" in words and sys.platform == "linux":
        import_module("benchmarks.__main__").main.make_context("benchmarks", words[3:])
    for path in (word for word in words if word.startswith("tests/") or word == "launch.py"):
        assert (ROOT / path).exists()


@pytest.mark.parametrize("line", COMMANDS)
def test_every_command_works(line, readers_folder, capsys, monkeypatch):
    words = shlex.split(line)
    if any(re.match(pattern, line) for pattern in NOT_RUN):
        check_without_running(words)
    elif program := CHALKSTEP.match(line):
        run_chalkstep(shlex.split(line[program.end() :]), capsys)
    elif line.startswith("python -m tools.contact_sheets"):
        assert python(*words[1:]).returncode == 0 and any(Path(words[3]).glob("*.png"))
    elif line.startswith("python -m tools."):
        run_tool(words[2], words[3:], readers_folder / "written", monkeypatch)
    elif line == "python tree.py":
        chalkstep("export", "tree", "-o", "tree.py")
        assert blocks(DOCS / "scikit-learn.md", "text")[0] in python("tree.py").stdout
    else:
        pytest.fail("Run this command here, or give the reason not to in NOT_RUN.")


@pytest.mark.parametrize("page", [own for own in PAGES if blocks(own, "python")], ids=name_of)
def test_every_python_example_runs(page, readers_folder):
    for body in blocks(page, "python"):
        exec(body, {})
        if saved := re.search(r'save\("(.+)"\)', body):
            assert Path(saved[1]).stat().st_size > 10_000


def test_every_json_example_is_a_scene_that_opens():
    examples = [body for page in PAGES for body in blocks(page, "json")]
    assert examples and all(chalk.decode(body.encode(), "a.chalk") for body in examples)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", text_of(page)), re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)|[^\w -]", "", heading) for heading in headings)
    return {heading.lower().replace(" ", "-") for heading in plain}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


@pytest.mark.parametrize("readme", ["README.md", "README.ja.md"])
def test_the_readme_leads_to_every_page_and_counts_the_lessons(readme):
    text = text_of(ROOT / readme)
    assert [own.name for own in DOCS.glob("*.md") if f"(docs/{own.name})" not in text] == []
    count = sum(not own.endswith("-lecture") for own in LESSONS)
    assert re.search(rf"{count}( ready-made lessons|のレッスン)", text)


def test_the_topic_pages_are_as_the_catalogue_would_write_them():
    written = {own.name: text_of(own) for own in topic_pages.FOLDER.glob("*.md")}
    assert written == topic_pages.pages(), "Run: python -m tools.topic_pages"
    assert max(own.stat().st_size for own in topic_pages.FOLDER.glob("*.png")) < 60_000


def test_the_limits_page_gives_each_algorithms_most_rows():
    rows = re.findall(r"^\| ([\d,]+) \| (.+) \|$", text_of(DOCS / "limits.md"), re.MULTILINE)
    limits = {name.strip("` "): most for most, names in rows for name in names.split(",")}
    for own in catalogue.everything():
        assert limits.get(own.id, limits["the others"]) == f"{own.max_rows:,}"


def test_the_windows_page_lists_every_key():
    arrows = {"Right": "→", "Left": "←", "Down": "↓", "Up": "↑"}
    keys = [key for _, group in actions.GROUPS for own in group for key in own.keys]
    page = text_of(DOCS / "window.md")
    assert [key for key in keys if f"`{arrows.get(key, key)}`" not in page] == []


def test_the_tour_can_be_followed(qtbot):
    tour, window = text_of(DOCS / "tour.md"), open_window(Page(example("kmeans")))
    user = User(window, qtbot).settle()

    def pressed(label):
        assert f"**{label}**" in tour
        user.push(label)

    try:
        for keys in (("Home", "Right", "Right"), ("Down", "Up", "End")):
            user.keys(*keys).settle()
            assert f" {window.player.position.step.objective:,.0f}. " in tour
        for label in ("Fails on moons", "A poor start", "Quiz me"):
            pressed(label)
        user.click(user.stage, user.empty_place())
        pressed("Check")
        assert window.quiz.answered == 1
        user.keys("Q").choose(window.top_bar.compare_button, "Another seed")
        pressed("First difference")
        assert user.address == (window.run.first_difference,)
        user.keys("G")
        pressed("Lessons and lectures")
    finally:
        window.close_without_asking()
