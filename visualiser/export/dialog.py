"""Asks what to export and how it should look."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QWidget

from algorithms.core.messages import InputError, Text, msg, plural
from visualiser.export import FORMATS, check
from visualiser.export.request import (
    DEEPEST,
    FEWEST_FRAMES,
    MOST_FRAMES,
    Request,
    typed_address,
)
from visualiser.export.selection import ends_of
from visualiser.i18n import LANGUAGES, language_in_use, own_name
from visualiser.panels.asking import ask_for_file
from visualiser.panels.fields import Amount, Field, Picker
from visualiser.panels.widgets import button, column, label, row, space
from visualiser.playback.position import Position
from visualiser.scenes.scene import Address, Page
from visualiser.theme import Skin

SIZES = {
    (1920, 1080): "16:9",
    (1280, 720): "16:9",
    (960, 540): "16:9",
    (3840, 2160): "16:9",
    (1920, 1200): "16:10",
    (1600, 1200): "4:3",
    (1024, 768): "4:3",
}
SPEEDS = (0.5, 1.0, 1.5, 2.0, 4.0)
FILMS = (".gif", ".mp4")
FIELDS_ACROSS = 3


class StepField(Field):
    def __init__(self, name: Text, text: str) -> None:
        super().__init__()
        self.box = QLineEdit(text, maxLength=60)
        self.box.textChanged.connect(lambda: self.changed.emit())
        self._hold(name, self.box)

    @property
    def value(self) -> Address:
        return typed_address(self.box.text().strip())


class ExportDialog(QDialog):
    # A request, and the language to export it in.
    chosen = Signal(object, str)

    def __init__(
        self, on_show: Request, lecture: Sequence[Page], skin: Skin, parent: QWidget
    ) -> None:
        """`on_show` would export the window's step. `lecture` is empty if there is none."""
        super().__init__(parent)
        self.setWindowTitle(str(msg("Export")))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._on_show, self._lecture = on_show, tuple(lecture)
        self._about, self.status = label("", "quiet", wrap=True), label("", "wrong", wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        grid = QGridLayout()
        for place, field in enumerate(self._make_fields(skin)):
            grid.addWidget(field, *divmod(place, FIELDS_ACROSS))
            grid.setColumnStretch(place % FIELDS_ACROSS, 1)
            field.changed.connect(self._review)
        self.proceed = button(msg("Export…"), "main", self._ask_for_name)
        ends = row(1, button(msg("Cancel"), clicked=self.reject), self.proceed)
        layout = column(label(msg("Export"), "name"), grid, self._about, self.status, 1, ends)
        space(layout, skin, 12, (26, 20, 26, 20))
        self.setLayout(layout)
        self.proceed.setDefault(True)
        self.resize(min(skin.theme.px(940), parent.width() - 30), skin.theme.px(500))
        self.format.button.setFocus()
        self._review()

    def _make_fields(self, skin: Skin) -> list[Field]:
        on_show = self._on_show
        formats = {
            suffix: msg("{format} ({suffix})", format=kind.title, suffix=suffix)
            for suffix, kind in FORMATS.items()
        }
        self.format = Picker(msg("Format"), formats, skin)
        scopes: dict[Any, Text] = {False: msg("this scene")}
        if self._lecture:
            scopes[True] = msg("the whole lecture")
        self.is_lecture = Picker(msg("Contents"), scopes, skin)
        self.step = StepField(msg("Step"), ".".join(map(str, on_show.step or ())))
        self.first = StepField(msg("From step"), "0")
        self.last = StepField(msg("To step"), "last")
        self.levels = Amount(msg("Levels of finer steps"), 0, DEEPEST, none=msg("none"))
        self.frames = Amount(msg("Most frames"), on_show.most_frames, MOST_FRAMES)
        self.frames.box.setMinimum(FEWEST_FRAMES)
        self.speed = Picker(msg("Speed"), {own: f"× {own:g}" for own in SPEEDS}, skin, 1.0)
        sizes = {size: f"{size[0]} × {size[1]} ({shape})" for size, shape in SIZES.items()}
        self.sides = Picker(msg("Size"), sizes, skin)
        themes = {"light": msg("light"), "dark": msg("dark")}
        self.theme = Picker(msg("Theme"), themes, skin, on_show.theme)
        texts = {False: msg("with formulas"), True: msg("large, for a projector")}
        self.projector = Picker(msg("Text"), texts, skin, on_show.projector)
        languages = {own: own_name(own) for own in LANGUAGES}
        self.language = Picker(msg("Language"), languages, skin, language_in_use())
        return [
            *(self.format, self.is_lecture, self.step),
            *(self.first, self.last, self.levels),
            *(self.frames, self.speed, self.sides),
            *(self.theme, self.projector, self.language),
        ]

    def request(self) -> Request:
        """Raises `InputError` for whatever can be seen to be wrong before the work starts."""
        on_show = self._on_show
        request = replace(
            on_show,
            # A script called xgboost.py would import itself.
            path=Path(f"chalkstep-{on_show.pages[0].scene.algorithm_id}{self.format.value}"),
            step=self.step.value if self.step.isEnabled() else None,
            most_frames=int(self.frames.value),
            size=self.sides.value,
            theme=self.theme.value,
            projector=self.projector.value,
            speed=self.speed.value,
        )
        run = on_show.recorded.run if on_show.recorded else None
        if self._wants_lecture:
            request = replace(request, pages=self._lecture, is_lecture=True, like=None)
        elif self.first.isEnabled():
            first, last = self.first.value, self.last.value
            request = replace(request, first=first, last=last, depth=int(self.levels.value))
            if run and run.finished:
                ends_of(run, first, last)
        elif request.step and run and run.finished:
            Position.exactly(run, request.step)
        check(request)
        return request

    @property
    def _wants_lecture(self) -> bool:
        return self.is_lecture.isEnabled() and bool(self.is_lecture.value)

    def _review(self) -> None:
        """Fields that don't apply stay in place, greyed, so that nothing moves."""
        kind = FORMATS[self.format.value]
        self.is_lecture.setEnabled(bool(self._lecture) and kind.holds in ("steps", "scene"))
        self.step.setEnabled(kind.holds in ("step", "scene") and not self._wants_lecture)
        for field in (self.first, self.last, self.levels):
            field.setEnabled(kind.holds == "steps" and not self._wants_lecture)
        self.frames.setEnabled(kind.holds == "steps")
        self.speed.setEnabled(self.format.value in FILMS)
        for look in (self.sides, self.theme, self.projector):
            look.setEnabled(kind.holds in ("step", "steps"))
        self.language.setEnabled(kind.holds != "scene")
        self._about.setText(" ".join(map(str, [kind.about, *self._about_steps()])))
        try:
            self.request()
            self.status.clear()
        except InputError as error:
            self.status.setText(str(error.message))
        self.proceed.setEnabled(not self.status.text())

    def _about_steps(self) -> list[Text]:
        take = self._on_show.recorded
        if self._wants_lecture:
            count = len(self._lecture)
            return [plural("The lecture has {n} scene.", "The lecture has {n} scenes.", count)]
        if take and take.run.finished and (self.step.isEnabled() or self.first.isEnabled()):
            return [msg("The run has steps 0 to {last}.", last=str(len(take.run) - 1))]
        return []

    def _ask_for_name(self) -> None:
        request, suffix = self.request(), self.format.value

        def named(path: Path) -> None:
            language = self.language.value
            self.accept()
            self.chosen.emit(replace(request, path=path), language)

        ask_for_file(self, FORMATS[suffix].title, [suffix], named, request.path)
