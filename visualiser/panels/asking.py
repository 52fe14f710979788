"""Questions to the user. None of them blocks: each calls back with its answer."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from algorithms.core.messages import Text

Answers = Sequence[tuple[Text, Callable[[], object] | None]]


def ask(window: QWidget, question: Text, answers: Answers) -> None:
    """The first answer is the default. Esc gives the last."""
    box = QMessageBox(window, text=str(question), textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Chalkstep")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    roles = QMessageBox.ButtonRole
    kinds = [roles.AcceptRole, *[roles.DestructiveRole] * (len(answers) - 2), roles.RejectRole]
    buttons = [
        box.addButton(str(text), kind) for (text, _), kind in zip(answers, kinds, strict=True)
    ]
    buttons[0].setObjectName("main")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        for own, (_, then) in zip(buttons, answers, strict=True):
            if then and own is box.clickedButton():
                then()

    box.finished.connect(answered)
    box.open()


def ask_for_file(
    window: QWidget,
    kind: Text,
    suffixes: Sequence[str],
    then: Callable[[Path], object],
    save_as: Path | None = None,
) -> None:
    """One to open or, given a name to suggest, one to write."""
    dialog = QFileDialog(window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilter(f"{kind} ({' '.join('*' + suffix for suffix in suffixes)})")
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffixes[0])
        dialog.selectFile(str(save_as))

    def chosen(name: str) -> None:
        path = Path(name)
        if save_as is not None and path.suffix.lower() not in suffixes:
            # "week 1.5" has no suffix of ours. The longer name was never confirmed, so ask again.
            path = path.with_name(path.name + suffixes[0])
            if path.exists():
                ask_for_file(window, kind, suffixes, then, path)
                return
        then(path)

    dialog.accepted.connect(lambda: chosen(dialog.selectedFiles()[0]))
    dialog.open()
