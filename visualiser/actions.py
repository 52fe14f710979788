"""Every command of the window, declared once. Menus, buttons and the shortcut sheet read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import Message, msg


@dataclass(frozen=True)
class Action:
    name: str
    label: Message
    keys: tuple[str, ...] = ()
    is_switch: bool = False


STEPPING = (
    Action("play", msg("Play or pause"), ("Space",)),
    Action("next", msg("Next step"), ("Right",)),
    Action("previous", msg("Previous step"), ("Left",)),
    Action("next_key", msg("Next key moment"), ("PgDown",)),
    Action("previous_key", msg("Previous key moment"), ("PgUp",)),
    Action("into", msg("Step into"), ("Down",)),
    Action("out", msg("Step out"), ("Up",)),
    Action("start", msg("Go to the start"), ("Home",)),
    Action("end", msg("Go to the end"), ("End",)),
    Action("first_here", msg("First step at this depth"), ("Shift+Home",)),
    Action("last_here", msg("Last step at this depth"), ("Shift+End",)),
    Action("faster", msg("Faster"), ("+", "=")),
    Action("slower", msg("Slower"), ("-",)),
)
FILES = (
    Action("open", msg("Open a table or a scene…"), ("Ctrl+O",)),
    Action("paste", msg("Paste a table"), ("Ctrl+V",)),
    Action("save", msg("Save"), ("Ctrl+S",)),
    Action("save_as", msg("Save as…"), ("Ctrl+Shift+S",)),
    Action("export", msg("Export…"), ("Ctrl+E",)),
    Action("copy", msg("Copy the picture"), ("Ctrl+C",)),
)
EDITING = (
    Action("undo", msg("Undo"), ("Ctrl+Z",)),
    Action("redo", msg("Redo"), ("Ctrl+Y", "Ctrl+Shift+Z")),
    Action("dice", msg("Draw a new seed"), ("R",)),
    Action("prepare", msg("Columns and preparation…"), ("D",)),
    Action("paint", msg("Paint"), ("P",), is_switch=True),
)
PRESENTING = (
    Action("present", msg("Present"), ("F5",)),
    Action("present_here", msg("Present on this screen only"), ("Shift+F5",)),
    Action("escape", msg("Leave the projector, or deselect"), ("Esc",)),
    Action("swap", msg("Next companion chart"), ("C",)),
    Action("enlarge", msg("Enlarge the companion"), ("E",)),
    Action("working", msg("Formula and pseudocode, when presenting"), ("F",)),
)
TEACHING = (
    Action("quiz", msg("Quiz me"), ("Q",), is_switch=True),
    Action("strip", msg("Lecture"), ("L",), is_switch=True),
    Action("add_page", msg("Add this scene to the lecture"), ("A",)),
    Action("stop", msg("Mark or unmark a stop"), ("M",)),
    Action("notes", msg("Title and notes"), ("N",), is_switch=True),
    Action("next_page", msg("Next scene"), ("Ctrl+PgDown",)),
    Action("previous_page", msg("Previous scene"), ("Ctrl+PgUp",)),
    Action("card", msg("About this topic"), ("I",)),
)
WINDOW = (
    Action("glossary", msg("Glossary"), ("Ctrl+G",)),
    Action("gallery", msg("Gallery"), ("G",)),
    Action("dark", msg("Dark theme"), ("Ctrl+D",), is_switch=True),
    Action("motion", msg("Animate changes"), is_switch=True),
    Action("keys", msg("Keyboard shortcuts"), ("?", "F1")),
    Action("about", msg("About Chalkstep")),
    Action("quit", msg("Quit"), ("Ctrl+Q",)),
)
GROUPS = (
    (msg("Stepping"), STEPPING),
    (msg("Presenting"), PRESENTING),
    (msg("Teaching"), TEACHING),
    (msg("Files"), FILES),
    (msg("Editing"), EDITING),
    (msg("The window"), WINDOW),
)

Actions = Mapping[str, QAction]


def keys_of(action: Action) -> str:
    shown = QKeySequence(action.keys[0] if action.keys else "")
    arrows = {"Right": "→", "Left": "←", "Down": "↓", "Up": "↑"}
    return arrows.get(shown.toString(), shown.toString(QKeySequence.SequenceFormat.NativeText))


def make_actions(window: QWidget) -> Actions:
    """Their keys work wherever the focus is. A box that is being typed in keeps its own."""
    made = {}
    for action in (action for _, group in GROUPS for action in group):
        made[action.name] = own = QAction(window, checkable=action.is_switch)
        own.setShortcuts([QKeySequence(key) for key in action.keys])
        window.addAction(own)
    put_into_words(made)
    return made


def put_into_words(actions: Actions) -> None:
    """In the language that is now in use."""
    for action in (action for _, group in GROUPS for action in group):
        actions[action.name].setText(str(action.label))
        actions[action.name].setToolTip(f"{action.label}  {keys_of(action)}".strip())


def connect(actions: Actions, handlers: Mapping[str, Callable[[], object]]) -> None:
    for name, handler in handlers.items():
        actions[name].triggered.connect(lambda checked=False, handler=handler: handler())
