"""The stage, with the choice of what it shows and its painting tools."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from algorithms.core.messages import Text, msg
from visualiser.actions import Actions
from visualiser.editor import Editor
from visualiser.figures.figure import Figure, Grid, Plot
from visualiser.layers.legend import LINE, entries_of
from visualiser.panels.brushes import Brushes
from visualiser.panels.canvas import Canvas
from visualiser.panels.focus import Focus
from visualiser.panels.pane import Pane
from visualiser.panels.widgets import (
    action_button,
    add_item,
    column,
    literal,
    menu_button,
    set_menu_text,
    space,
)
from visualiser.scenes.scene import Stage
from visualiser.theme import Skin
from visualiser.views.shared.plane import chosen_axes
from visualiser.views.shared.view import Moment
from visualiser.views.stage import stage_of

# How many legend entries a line beside the stage holds.
ENTRIES_ACROSS = 3
STAGES: dict[Stage, Text] = {
    "features": msg("Plot"),
    "components": msg("Principal components"),
    "pairs": msg("Pair plot"),
    "table": msg("Table"),
}


class StagePane(Pane):
    def __init__(self, skin: Skin, editor: Editor, focus: Focus, actions: Actions) -> None:
        super().__init__(skin, editor, focus, is_stage=True)
        self._editor, self._can_click, paint = editor, True, actions["paint"]
        self._is_desk = True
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
        # In a comparison the charts stay away until they are asked for.
        self.charts_button = action_button(actions["enlarge"], msg("Charts"), "small")
        for control in (self.charts_button, *self.controls):
            self.footer_row.addWidget(control)
        # In the projector, the legend and the offers stand beside the stage, to leave it room.
        self.key, self._legend = QWidget(), Canvas(skin, focus)
        self._legend.setAccessibleName(str(msg("Legend")))
        self._key_column = column(self._legend)
        self.key.setLayout(self._key_column)
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        paint.toggled.connect(self._paint)
        skin.whenever(self._restyle, self)

    def _restyle(self) -> None:
        space(self.body, self.skin, 2, (16, 10, 14, 4))
        space(self._key_column, self.skin, 0, (18, 12, 14, 0))

    def arrange(self, is_desk: bool, can_click: bool, is_pair: bool) -> None:
        self._can_click, self._is_desk = can_click, is_desk
        self.key.setVisible(not (is_desk or is_pair))
        self.charts_button.setVisible(is_pair)
        (self.body if is_desk or is_pair else self._key_column).addWidget(self.footer)
        self.footer.setVisible(can_click)
        for control in self.controls:
            control.setVisible(is_desk)

    def give_way(self, on: bool) -> None:
        """To a comparison's charts. The footer stays, as the way back."""
        self.canvas.setVisible(not on)
        self.charts_button.setText(literal(msg("Plots") if on else msg("Charts")))

    def present(self, moment: Moment, motion_ms: int) -> None:
        figure, is_desk = stage_of(moment), self._is_desk
        if not self.key.isHidden():
            figure = self._without_legend(figure)
        self.show_figure(moment, figure, motion_ms)
        look, names = moment.scene.look, moment.data.features
        is_plane = isinstance(figure, Plot) and figure.is_plane
        can_paint = (is_plane and not moment.attempt) or self.hands.tool is not None
        self.controls[-1].setVisible(is_desk and can_paint)
        is_desk &= not self.canvas.isHidden()
        self.stage_button.setVisible(is_desk and not moment.attempt)
        shown = figure.cells[0] if isinstance(figure, Grid) and figure.is_linked else figure
        has_features = isinstance(shown, Plot) and (shown.is_plane or shown.is_rescaled)
        has_choice = (
            is_desk
            and (has_features or look.stage == "pairs")
            and len(names) > 2
            and look.stage in ("features", "pairs")
        )
        for axis, own in enumerate(self.axis_buttons):
            own.setVisible(has_choice)
            if has_choice:
                set_menu_text(own, f"{'→↑'[axis]} {names[moment.plane.axes[axis]]}", 18)
        set_menu_text(
            self.stage_button, STAGES[look.stage if look.stage in self._stages() else "features"]
        )
        if self.hands.tool:
            self.brushes.present(moment)

    def _without_legend(self, figure: Figure) -> Figure:
        self.footer.setVisible(self._can_click and bool(figure.offers or figure.prompt))
        self._legend.setVisible(isinstance(figure, Plot))
        if not isinstance(figure, Plot):
            return figure
        entries = max(figure.legend_room - 1, len(entries_of(figure.marks)))
        self._legend.setFixedHeight(
            self.skin.theme.px(LINE * math.ceil(entries / ENTRIES_ACROSS) + 12)
        )
        self._legend.show_figure(Grid((), legend=figure.marks))
        return replace(figure, has_legend=False, hint=None)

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
