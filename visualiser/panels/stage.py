"""The stage, with the choice of what it shows and its painting tools."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from algorithms.core.messages import Text, msg
from visualiser.editor import Editor
from visualiser.panels.brushes import Brushes
from visualiser.panels.focus import Focus
from visualiser.panels.pane import Pane
from visualiser.panels.widgets import action_button, add_item, menu_button, set_menu_text, space
from visualiser.scenes.scene import Stage
from visualiser.theme import Skin
from visualiser.views.shared.plane import chosen_axes
from visualiser.views.shared.view import Moment
from visualiser.views.stage import stage_of

STAGES: dict[Stage, Text] = {
    "features": msg("Plot"),
    "components": msg("Principal components"),
    "pairs": msg("Pair plot"),
    "table": msg("Table"),
}


class StagePane(Pane):
    def __init__(self, skin: Skin, editor: Editor, focus: Focus, paint: QAction) -> None:
        super().__init__(skin, editor, focus, is_stage=True)
        self._editor = editor
        self.canvas.setAccessibleName(str(msg("The stage")))
        self.brushes = Brushes(skin, editor)
        self.brushes.hide()
        self.body.insertWidget(1, self.brushes)
        self.axis_buttons = [
            menu_button(name, partial(self._fill_axis, axis), skin, "small")
            for axis, name in enumerate((msg("Feature across"), msg("Feature up")))
        ]
        self.stage_button = menu_button(
            msg("What the stage shows"), self._fill_stages, skin, "small"
        )
        self.controls = [*self.axis_buttons, self.stage_button, action_button(paint, kind="small")]
        for control in self.controls:
            self.footer_row.addWidget(control)
        paint.toggled.connect(self._paint)
        skin.whenever(lambda: space(self.body, skin, 2, (16, 12, 18, 6)), self)

    def present(self, moment: Moment, motion_ms: int) -> None:
        self.show_figure(moment, stage_of(moment), motion_ms)
        look, names = moment.scene.look, moment.data.features
        has_choice = len(names) > 2 and look.stage in ("features", "pairs")
        for axis, own in enumerate(self.axis_buttons):
            own.setVisible(has_choice)
            if has_choice:
                set_menu_text(own, f"{'→↑'[axis]} {names[moment.plane.axes[axis]]}", 18)
        set_menu_text(
            self.stage_button, STAGES[look.stage if look.stage in self._stages() else "features"]
        )
        if self.hands.tool:
            self.brushes.present(moment)

    def _paint(self, is_on: bool) -> None:
        self.hands.tool = self.brushes if is_on else None
        self.brushes.setVisible(is_on)
        if is_on and self.hands.moment:
            self.brushes.present(self.hands.moment)

    def _stages(self) -> list[Stage]:
        is_wide = self.hands.moment is not None and len(self.hands.moment.data.features) > 2
        return list(STAGES) if is_wide else ["features", "table"]

    def _look(self, **changes: object) -> None:
        if self._editor.scene:
            self._editor.change(self._editor.scene.with_look(**changes))

    def _fill_stages(self, menu: QMenu) -> None:
        if moment := self.hands.moment:
            look = moment.scene.look
            for stage in self._stages():
                add_item(menu, STAGES[stage], partial(self._look, stage=stage), stage == look.stage)
            if look.limits:
                menu.addSeparator()
                add_item(menu, msg("Fit the axes to the data"), partial(self._look, limits=None))

    def _fill_axis(self, axis: int, menu: QMenu) -> None:
        if moment := self.hands.moment:
            shown = chosen_axes(moment.data, moment.scene.look)
            for feature, name in enumerate(moment.data.features):
                other = shown[1 - axis] if feature != shown[1 - axis] else shown[axis]
                axes = (other, feature) if axis else (feature, other)
                add_item(
                    menu, name, partial(self._look, axes=axes, limits=None), feature == shown[axis]
                )
