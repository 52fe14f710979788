"""The bar along the top: the algorithm, the data, and the window's menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from algorithms import catalogue
from algorithms.core.messages import msg
from visualiser.actions import Actions
from visualiser.choosing import Chooser
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.panels.widgets import (
    Line,
    action_button,
    add_item,
    icon_button,
    label,
    menu_button,
    row,
    set_menu_text,
    set_tip,
    space,
    wear_icon,
)
from visualiser.playback.recorder import Take
from visualiser.scenes.describing import rows_summary
from visualiser.scenes.scene import Named, Scene
from visualiser.theme import Skin


class TopBar(QFrame):
    def __init__(
        self, skin: Skin, actions: Actions, chooser: Chooser, fill_files: Callable[[QMenu], None]
    ) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._skin, self._actions, self._chooser, self._fill_files = (
            skin,
            actions,
            chooser,
            fill_files,
        )
        self._scene: Scene | None = None
        self.algorithm_button = menu_button(msg("Algorithm"), self._fill_algorithms, skin)
        self.data_button = menu_button(msg("Data"), self._fill_data, skin)
        self.menu_button = menu_button(msg("Menu"), self._fill_menu, skin, "icon")
        self.menu_button.setText("")
        self.summary = Line(skin)
        self._for_a_scene = [
            self.algorithm_button,
            self.data_button,
            action_button(actions["prepare"], msg("Prepare…")),
            icon_button(actions["dice"], "dice", skin),
            self.summary,
            icon_button(actions["undo"], "undo", skin),
            icon_button(actions["redo"], "redo", skin),
            action_button(actions["export"], msg("Export")),
            action_button(actions["present"], msg("Present (F5)"), "main"),
        ]
        self._name = row(label("Chalkstep", "name"))
        self._row = row(
            self._name, *self._for_a_scene[:5], 0, *self._for_a_scene[5:], self.menu_button
        )
        self._row.setStretchFactor(self.summary, 1)
        self.setLayout(self._row)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        self.setFixedHeight(self._skin.theme.px(60))
        space(self._row, self._skin, 8, (22, 0, 16, 1))
        space(self._name, self._skin, 0, (0, 0, 18, 0))
        wear_icon(self.menu_button, "menu", self._skin)

    def present(self, take: Take | None) -> None:
        self._scene = take.scene if take else None
        for own in self._for_a_scene:
            own.setVisible(take is not None)
        if take is not None:
            source, summary = take.scene.source, rows_summary(take.scene, take.run.data)
            set_menu_text(self.algorithm_button, take.run.algorithm.title)
            set_menu_text(self.data_button, source.title, 28)
            credit = msg("Data: {credit}", credit=source.credit) if source.credit else ""
            set_tip(self.data_button, " ".join(map(str, (credit, *take.table.notes))).strip())
            self.summary.say(msg("{rows} · seed {seed}", rows=summary, seed=str(take.scene.seed)))

    def _fill_algorithms(self, menu: QMenu) -> None:
        for algorithm in catalogue.everything():
            is_current = self._scene is not None and self._scene.algorithm_id == algorithm.id
            item = add_item(
                menu, algorithm.title, partial(self._chooser.algorithm, algorithm.id), is_current
            )
            set_tip(item, algorithm.summary)
        menu.addSeparator()
        menu.addAction(self._actions["gallery"])

    def _fill_data(self, menu: QMenu) -> None:
        menu.addActions([self._actions["open"], self._actions["paste"]])
        add_item(menu, msg("Paint new points"), partial(self._chooser.blank, "classification"))
        add_item(menu, msg("Paint a new curve"), partial(self._chooser.blank, "regression"))
        menu.addSeparator()
        source = self._scene and self._scene.source
        current = source.id if isinstance(source, Named) else None
        for name, real in BUNDLED.items():
            item = add_item(menu, real.title, partial(self._chooser.named, name), name == current)
            set_tip(item, msg("{about} Data: {credit}", about=real.about, credit=real.credit))
        menu.addSeparator()
        for name, made in GENERATED.items():
            set_tip(
                add_item(menu, made.title, partial(self._chooser.named, name), name == current),
                made.about,
            )

    def _fill_menu(self, menu: QMenu) -> None:
        self._fill_files(menu)
        for names in (("gallery", "present"), ("dark", "motion"), ("keys", "quit")):
            menu.addSeparator()
            menu.addActions([self._actions[name] for name in names])
