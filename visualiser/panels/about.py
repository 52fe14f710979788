"""The About box: the version, the licences and the data's credits."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QListWidget, QTextBrowser, QWidget

from algorithms.core.messages import msg
from visualiser import credits
from visualiser.panels.icons import icon
from visualiser.panels.reading import Reading, prose
from visualiser.panels.widgets import button, column, label, row
from visualiser.theme import Skin


class About(Reading):
    def __init__(self, skin: Skin, parent: QWidget) -> None:
        super().__init__(skin, parent, msg("About Chalkstep"))
        self._credits = credits.everything()
        self.list = QListWidget()
        self.list.setAccessibleName(str(msg("Licences and credits")))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([str(credit.name) for credit in self._credits])
        self._summary = prose()
        self.terms = QTextBrowser(openLinks=False)
        self.terms.setTabChangesFocus(True)

        picture = QLabel()
        picture.setPixmap(icon("app", skin.theme, 256).pixmap(skin.theme.px(60)))
        name = label(f"Chalkstep {credits.version()}", "title")
        words = column(name, prose(msg("A debugger for machine-learning algorithms."), "quiet"))
        heading = row(picture, self.spaced(words, 2))
        heading.setStretch(1, 1)
        body = row(self.list, self.spaced(column(self._summary, self.terms), 10))
        body.setStretch(0, 1)
        body.setStretch(1, 4)
        close = button(msg("Close"), "main", self.accept)
        close.setDefault(True)
        self.fill(column(self.spaced(heading, 16), self.spaced(body, 24), row(1, close)))

        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    def _restyle(self) -> None:
        super()._restyle()
        theme = self.skin.theme
        self.terms.setStyleSheet(
            f"QTextBrowser {{ background: {theme.hex('panel')}; border: 1px solid "
            f"{theme.hex('rule')}; border-radius: {theme.px(6)}px; padding: {theme.px(8)}px; }}"
            f"QTextBrowser:focus {{ border-color: {theme.hex('accent')}; }}"
        )
        palette = self.terms.palette()
        palette.setColor(QPalette.ColorRole.Link, theme.colour("accent"))
        self.terms.setPalette(palette)

    def _show(self, number: int) -> None:
        credit = self._credits[number]
        self._summary.setText(str(credit.summary))
        self.terms.setAccessibleName(f"{credit.name}: {credit.summary}")
        (self.terms.setMarkdown if credit.is_markdown else self.terms.setPlainText)(credit.terms)
