"""The bar along the top: the algorithm, the data, and the window's menu."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from algorithms import catalogue
from algorithms.core.messages import authored, msg
from visualiser.actions import Actions
from visualiser.choosing import Chooser
from visualiser.data.bundled import BUNDLED
from visualiser.data.generated import GENERATED
from visualiser.editor import Editor
from visualiser.files import Files
from visualiser.i18n import LANGUAGES, language_in_use
from visualiser.panels.compare_menu import fill_compare_menu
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
from visualiser.speaking import name_in_a_menu
from visualiser.theme import Skin


class TopBar(QFrame):
    language_chosen = Signal(str)

    def __init__(
        self,
        skin: Skin,
        actions: Actions,
        editor: Editor,
        chooser: Chooser,
        files: Files,
    ) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._skin, self._actions = skin, actions
        self._chooser, self._files = chooser, files
        self._scene: Scene | None = None
        self.algorithm_button = menu_button(msg("Algorithm"), self._fill_algorithms, skin)
        self.data_button = menu_button(msg("Data"), self._fill_data, skin)
        self.compare_button = menu_button(msg("Compare"), partial(fill_compare_menu, editor), skin)
        set_menu_text(self.compare_button, msg("Compare"))
        self.menu_button = menu_button(msg("Menu"), self._fill_menu, skin, "icon")
        self.menu_button.setText("")
        self.summary = Line(skin, lines=2)
        self._for_a_scene = [
            icon_button(actions["gallery"], "gallery", skin),
            self.algorithm_button,
            icon_button(actions["card"], "about", skin),
            self.data_button,
            action_button(actions["prepare"], msg("Prepare…")),
            icon_button(actions["dice"], "dice", skin),
            self.summary,
            icon_button(actions["undo"], "undo", skin),
            icon_button(actions["redo"], "redo", skin),
            action_button(actions["quiz"]),
            self.compare_button,
            action_button(actions["strip"]),
            action_button(actions["export"], msg("Export")),
            action_button(actions["present"], msg("Present (F5)"), "main"),
        ]
        self._name = label("Chalkstep", "name")
        self._language = menu_button(msg("Language"), self._fill_languages, skin)
        set_menu_text(self._language, name_in_a_menu(language_in_use()))
        self._row = row(self._name, *self._for_a_scene, self._language, self.menu_button)
        self._row.setStretchFactor(self.summary, 1)
        self._row.setStretchFactor(self._name, 1)
        self.setLayout(self._row)
        # In a narrow window its buttons are squeezed, and don't make the window wider.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        self.setFixedHeight(self._skin.theme.px(60))
        space(self._row, self._skin, 6, (18, 0, 14, 1))
        wear_icon(self.menu_button, "menu", self._skin)

    def present(self, take: Take | None) -> None:
        self._scene = take.scene if take else None
        for own in self._for_a_scene:
            own.setVisible(take is not None)
        for other in (self._name, self._language):
            other.setVisible(take is None)
        if take is not None:
            source, summary = take.scene.source, rows_summary(take.scene, take.run.data)
            set_menu_text(self.algorithm_button, take.run.algorithm.title)
            set_menu_text(self.data_button, authored(source.title), 22)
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
        menu.addAction(self._actions["open"])
        self._files.fill_menus(menu, self._chooser.open_file)
        menu.addActions([self._actions[name] for name in ("save", "save_as", "export", "copy")])
        for names in (
            ("gallery", "present", "present_here"),
            ("card", "glossary"),
            ("dark", "motion"),
        ):
            menu.addSeparator()
            menu.addActions([self._actions[name] for name in names])
        # In English too, for someone who has landed in a language that they can't read.
        both = dict.fromkeys([str(msg("Language")), "Language"])
        self._fill_languages(menu.addMenu(" / ".join(both)))
        menu.addSeparator()
        menu.addActions([self._actions[name] for name in ("keys", "about", "quit")])

    def _fill_languages(self, menu: QMenu) -> None:
        for language in LANGUAGES:
            choose = partial(self.language_chosen.emit, language)
            add_item(menu, name_in_a_menu(language), choose, language == language_in_use())
