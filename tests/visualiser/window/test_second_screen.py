"""A lecture on two screens, in a process of its own, since Qt finds its screens at start-up."""

import json

from tests.visualiser.window.user import python

GIVING = """
import json
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from tests.visualiser.window.user import example
from visualiser.application import application, open_window
from visualiser.scenes.scene import Page

pages = [Page(example("tree"), title="Trees", notes="Count them.", stops=((1,), (3,), (4,)))]
window = open_window(pages[0])
window.files.adopt(None, [*pages, Page(example("svm"))], 0)

def seen(*keys):
    for key in keys:
        application().processEvents()
        QTest.keyClick(application().focusWindow(), key)
    window.player.arrive()
    application().processEvents()
    window.wait()
    audience = window.second_screen.audience
    print(json.dumps({
        "step": window.player.position.address,
        "mode": window.workspace.mode,
        "notes": window.prompter.isVisible() and window.prompter.notes.toPlainText(),
        "next": window.prompter.isVisible() and str(window.prompter.coming.figure.cells[1].title),
        "note": window.note.text,
        "caption": window.workspace.caption.text,
        "class": audience and {
            "screen": audience.screen().name(),
            "caption": audience.workspace.caption.text,
            "has controls": audience.workspace.transport.isVisible(),
            "chart": str(audience.workspace.upper_pane.current.title),
        },
        "chart": str(window.workspace.upper_pane.current.title),
    }))

seen(Qt.Key_F5, Qt.Key_PageDown, Qt.Key_C)
[beamer] = [own for own in application().screens() if own.name() == "beamer"]
application().screenRemoved.emit(beamer)
seen()
seen(Qt.Key_PageDown)
"""


def test_the_class_sees_the_stage_and_unplugging_its_screen_loses_nothing(tmp_path, monkeypatch):
    size = {"y": 0, "width": 1366, "height": 768}
    screens = [{"name": "laptop", "x": 0, **size}, {"name": "beamer", "x": 1366, **size}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}), "utf-8")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen:configfile=screens.json")
    done = python("-c", GIVING)
    assert done.stderr == ""
    both, unplugged, later = map(json.loads, done.stdout.splitlines())

    assert both["class"] == {
        "screen": "beamer",
        "caption": both["caption"],
        "has controls": False,
        "chart": both["chart"],
    }
    assert (both["step"], both["mode"], both["notes"]) == ([1], "desk", "Count them.")
    assert both["next"].startswith("Node 2")
    assert unplugged["class"] is None and unplugged["step"] == [1] and "F5" in unplugged["note"]
    assert later["step"] == [3]
