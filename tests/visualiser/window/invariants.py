"""What must be true of a window, whatever has been done to it."""

import time

from PySide6.QtTest import QTest

from visualiser.lecture import name_of
from visualiser.playback.position import Position
from visualiser.scenes import chalk
from visualiser.scenes.loading import Loader
from visualiser.views.comparison import positions_of


def check_step(window):
    take, position = window.player.take, window.player.position
    assert not position or position.chain[0].run is take.run, "the step is another run's"


def check_picture(window, patience):
    """Against a run made afresh. False if that takes over `patience` seconds, and isn't judged."""
    until, scene = time.monotonic() + patience, window.editor.scene
    while window.recorder.is_recording and time.monotonic() < until:
        QTest.qWait(5)
    if window.recorder.is_recording or scene is None:
        return False
    assert not window.editor.is_held, "a gesture has outlived its drag"
    assert window.player.take.scene == scene, "the run on show is another scene's"
    position, moment = window.player.position, window.workspace.moment
    panes = window.workspace.upper_pane, window.workspace.lower_pane
    assert all(own.hands.moment for own in panes if own.isVisible()), "a pane was never filled"
    if window.quiz.attempt:
        assert window.quiz.attempt.target.chain[0].run is window.player.take.run, "a stale question"
        return True
    assert moment.scene == scene, "the picture is another scene's"
    assert moment.position.address == position.address, "the picture is another step's"
    fresh = Loader().run_or_wait(scene)
    if any(time.monotonic() > until + patience for _ in fresh.record()):
        return False
    there = Position.exactly(fresh, position.address)
    expected = str((positions_of(there)[0] if window.workspace._is_pair else there).step.text)
    audience = window.second_screen.audience
    for workspace in (window.workspace, *([audience.workspace] if audience else [])):
        assert workspace.caption.text == expected, f"{workspace.caption.text} is not {expected}"
    return True


def check_saving(window):
    if not (pages := window.files.pages):
        return
    data = chalk.encode(pages, "work")
    read = chalk.decode(data, "work")
    assert chalk.encode(read, "work") == data, "the work changes when it is saved and opened"
    for own, back in zip(pages, read, strict=True):
        assert _facts(own) == _facts(back), f"{_facts(own)} reads back as {_facts(back)}"


def _facts(page):
    """All but an own table, which is equal only to itself."""
    scene = page.scene
    return {**vars(page), "scene": {**vars(scene), "source": str(scene.source.title)}}


def check_strip(window):
    lecture, shown = window.lecture, window.strip.list
    assert shown.count() == len(lecture.pages), "the strip has lost count"
    for row, page in enumerate(lecture.pages):
        name = " ".join(str(name_of(page)).split())
        assert f"{row + 1}  {name}".startswith(shown.item(row).text().removesuffix("…"))
    if lecture.pages:
        assert shown.currentRow() == lecture.chosen, "the strip marks another scene"
    assert window.commands["quiz"].isChecked() == window.quiz.is_on
