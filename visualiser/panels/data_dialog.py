"""Shows a table before it is used, and lets the user choose its columns and their preparation."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QTableView, QWidget

from algorithms import catalogue
from algorithms.core.messages import InputError, Text, msg
from algorithms.core.preparation import MAX_SEED, Preparation
from algorithms.core.table import MAX_ROWS, Table
from visualiser.data.generated import GENERATED, MAX_NOISE
from visualiser.data.made import RECIPES, with_made_column
from visualiser.panels.fields import Amount, Picker
from visualiser.panels.preview import Preview
from visualiser.panels.widgets import button, column, label, row, space
from visualiser.scenes.describing import rows_summary
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Named, Own, Scene
from visualiser.theme import Skin

ENCODINGS: Mapping[Any, Text] = {
    None: msg("not used"),
    "onehot": msg("one-hot"),
    "drop-first": msg("one-hot, drop the first"),
    "ordinal": msg("numbered in order"),
}
SCALINGS: Mapping[Any, Text] = {
    "none": msg("none"),
    "standard": msg("standardise"),
    "minmax": msg("from 0 to 1"),
}
FIELDS_ACROSS = 5


class DataDialog(QDialog):
    chosen = Signal(object)

    def __init__(
        self, scene: Scene, skin: Skin, parent: QWidget, reading: QWidget | None = None
    ) -> None:
        """`reading` holds the choices of how a file is read."""
        super().__init__(parent)
        self.setWindowTitle(str(msg("Columns and preparation")))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._scene, self._loader, self._unreadable = scene, Loader(), False
        self._timer = QTimer(self, singleShot=True, interval=120)
        self._timer.timeout.connect(self.check)
        self.preview = Preview(skin.theme, self)
        self.view = QTableView()
        self.view.setAccessibleName(str(msg("The table's first rows")))
        self.view.setModel(self.preview)
        self.view.horizontalHeader().setDefaultSectionSize(skin.theme.px(165))
        self.view.verticalHeader().setDefaultSectionSize(skin.theme.px(32))
        self.view.clicked.connect(self.preview.toggle)
        self.view.activated.connect(
            lambda index: None if self.view.underMouse() else self.preview.toggle(index)
        )
        self.preview.changed.connect(self._timer.start)
        self._title, self._notes = label("", "name"), label("", "quiet", wrap=True)
        self.status = label("", wrap=True)
        self.use = button(msg("Use this data"), "main", self._use)

        fields = self._make_fields(scene, skin)
        self.recipe = Picker(
            msg("Add a column"), {name: own.title for name, own in RECIPES.items()}, skin
        )
        self.inputs = [Picker(name, {}, skin) for name in (msg("of"), msg("and"))]
        self.recipe.changed.connect(
            lambda: self.inputs[1].setVisible(RECIPES[self.recipe.value].inputs > 1)
        )
        self.add = button(msg("Add"), clicked=self._add_column)
        made = row(self.recipe, *self.inputs, column(1, self.add), 1)
        ends = row(self.status, button(msg("Cancel"), clicked=self.reject), self.use)
        ends.setStretch(0, 1)
        layout = column(
            row(self._title, 1, *[reading] if reading else []),
            self._notes,
            self.view,
            fields,
            made,
            ends,
        )
        layout.setStretchFactor(self.view, 1)
        space(layout, skin, 12, (26, 20, 26, 20))
        self.setLayout(layout)
        self.use.setDefault(True)
        self.resize(
            min(skin.theme.px(1280), parent.width() - 30),
            min(skin.theme.px(860), parent.height() - 40),
        )
        self.show_scene(scene)

    def _make_fields(self, scene: Scene, skin: Skin) -> QGridLayout:
        how, source = scene.preparation, scene.source
        titles = {algorithm.id: algorithm.title for algorithm in catalogue.everything()}
        self.algorithm = Picker(msg("Algorithm"), titles, skin, scene.algorithm_id)
        self.target = Picker(msg("Target"), {}, skin)
        self.encode = Picker(msg("Text columns"), ENCODINGS, skin, how.encode)
        self.scale = Picker(msg("Scaling"), SCALINGS, skin, how.scale)
        self.pca = Amount(msg("Principal components"), how.pca or 0, 1000, none=msg("no PCA"))
        self.test_size = Amount(
            msg("Share held out"), how.test_size, 0.95, places=3, none=msg("none")
        )
        self.sample = Amount(
            msg("Random sample of"), how.sample or 0, MAX_ROWS, none=msg("all rows")
        )
        self.seed = Amount(msg("Seed"), scene.seed, MAX_SEED)
        fields: list[Picker | Amount] = [
            self.algorithm,
            self.target,
            self.encode,
            self.scale,
            self.pca,
            self.test_size,
            self.sample,
            self.seed,
        ]
        self.size_fields: list[Amount] = []
        if isinstance(source, Named) and (made := GENERATED.get(source.id)):
            noise = made.noise if source.noise is None else source.noise
            self.size_fields = [
                Amount(msg("Rows"), source.rows or made.rows, MAX_ROWS),
                Amount(msg("Noise"), noise, MAX_NOISE, places=3),
            ]
        grid = QGridLayout()
        for place, field in enumerate([*fields, *self.size_fields]):
            grid.addWidget(field, *divmod(place, FIELDS_ACROSS))
            grid.setColumnStretch(place % FIELDS_ACROSS, 1)
            field.changed.connect(self._timer.start)
        self.target.changed.connect(self._target_changed)
        return grid

    def show_scene(self, scene: Scene) -> None:
        self._scene, self._unreadable = scene, False
        table, how = self._loader.table(scene), scene.preparation
        target = how.target or table.target
        self._show(
            table,
            list(
                how.features
                or table.default_features(target, scene.algorithm.takes(scene.parameters))
            ),
            target,
        )

    def show_reading(self) -> None:
        self._unreadable = True
        self._say(msg("Reading…"), is_wrong=False)
        self.use.setEnabled(False)

    def show_unreadable(self, reason: Text) -> None:
        self._unreadable = True
        self.preview.show(Table(()), [], None)
        self._say(reason, is_wrong=True)

    def _show(self, table: Table, features: list[str], target: str | None) -> None:
        source = self._scene.source
        credit = [msg("Data: {credit}.", credit=source.credit)] if source.credit else []
        self._title.setText(str(source.title)[:60])
        self._notes.setText(
            " ".join(map(str, [*credit, *table.notes, msg("Tick the columns to learn from.")]))
        )
        self.preview.show(table, features, target)
        none = {} if table.target else {None: msg("none")}
        self.target.offer({**none, **{name: name for name in table.names}}, target)
        numbers = [column.name for column in table.columns if not column.is_text]
        for place, own in enumerate(self.inputs):
            own.offer(
                {name: name for name in numbers},
                numbers[min(place, len(numbers) - 1)] if numbers else None,
            )
        self.add.setEnabled(bool(numbers))
        (self.use if self.check() else self.target.button).setFocus()

    def _target_changed(self) -> None:
        target, preview = self.target.value, self.preview
        preview.show(preview.table, [name for name in preview.features if name != target], target)

    def _add_column(self) -> None:
        kind, scene, preview = self.recipe.value, self.scene(), self.preview
        names = [own.value for own in self.inputs[: RECIPES[kind].inputs]]
        try:
            table = with_made_column(self._loader.table(scene), kind, names)
        except InputError as error:
            self.status.setText(str(error.message))
            return
        self._scene = replace(
            self._scene, source=Own(str(scene.source.title), table, scene.source.credit)
        )
        for field in self.size_fields:
            field.setEnabled(False)
        self._show(table, [*preview.features, table.names[-1]], preview.target)
        self.view.scrollTo(preview.index(0, len(table.columns) - 1))

    def scene(self) -> Scene:
        scene, source = self._scene, self._scene.source
        if isinstance(source, Named) and self.size_fields:
            source = Named(source.id, int(self.size_fields[0].value), self.size_fields[1].value)
        how = Preparation(
            tuple(self.preview.features),
            self.target.value,
            self.encode.value,
            self.scale.value,
            int(self.pca.value) or None,
            self.test_size.value,
            int(self.sample.value) or None,
        )
        if self.algorithm.value != scene.algorithm_id:
            scene = scene.with_algorithm(self.algorithm.value)
        changed = replace(scene.with_data(source, how), seed=int(self.seed.value))
        if (
            how.target == (scene.preparation.target or self.preview.table.target)
            and "task" in scene.parameters
        ):
            changed = changed.with_parameter("task", scene.parameters["task"])
        return changed

    def check(self) -> bool:
        """Says what the choices come to, or what is wrong with them."""
        self._timer.stop()
        if self._unreadable:
            return False
        try:
            scene = self.scene()
            if scene.algorithm.supervised and self.target.value is None:
                raise InputError(msg("Choose a target: the column that is to be predicted."))
            self._say(rows_summary(scene, self._loader.run(scene).data), is_wrong=False)
        except InputError as error:
            self._say(error.message, is_wrong=True)
        return self.use.isEnabled()

    def _say(self, text: Text, is_wrong: bool) -> None:
        self.status.setText(str(text)[:600])
        self.status.setObjectName("wrong" if is_wrong else "")
        self.status.style().polish(self.status)
        self.use.setEnabled(not is_wrong)

    def _use(self) -> None:
        if self.check():
            scene = self.scene()
            self.accept()
            self.chosen.emit(scene)
