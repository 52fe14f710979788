"""The window's Export and Copy commands."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from algorithms.core.messages import msg
from visualiser.export.dialog import ExportDialog
from visualiser.export.request import Request
from visualiser.export.slides import Slide
from visualiser.export.storyboard import Act, Shot, Storyboard
from visualiser.export.task import ExportTask
from visualiser.saving import is_same_file
from visualiser.scenes.scene import Page, Scene
from visualiser.window import Window


def ask_to_export(window: Window) -> None:
    if on_show := _on_show(window):
        window.player.pause()
        dialog = ExportDialog(on_show, window.lecture.pages, window.skin, window)
        dialog.chosen.connect(partial(_start, window))
        dialog.open()


def copy_picture(window: Window) -> None:
    """The step on show, even of a run that is still being computed."""
    if (request := _on_show(window)) and (take := request.recorded) and request.step:
        shot = Shot(Act(request.pages[0], take.table, take.run), request.step, 0)
        with Slide(Storyboard(request, (shot,))) as slide:
            for _ in slide.turn_to(shot):
                pass
            QApplication.clipboard().setImage(slide.image())
        window.note.tell(msg("The picture is copied. Paste it into your slides."))


def _on_show(window: Window) -> Request | None:
    take, position = window.player.take, window.player.position
    if take is None or position is None:
        return None
    return Request(
        (_page(window, take.scene),),
        Path(),
        position.address,
        theme=window.skin.theme.name,
        projector=window.workspace.mode != "desk",
        recorded=take,
        like=window.workspace,
    )


def _page(window: Window, scene: Scene) -> Page:
    """A lecture's words go with it, but a question's answer holds only for the scene as written."""
    if (page := window.lecture.page) is None:
        return Page(scene)
    poll = page.poll if page.scene.has_same_run(scene) else None
    return replace(page, scene=scene, poll=poll, chart=window.workspace.picked_chart)


def _start(window: Window, request: Request, language: str) -> None:
    opened = window.files.path
    if opened and is_same_file(opened, request.path):
        window.note.say(
            msg("{file} is the open file. Use Save, or export to another name.", file=opened.name)
        )
        return
    task = ExportTask(request, language, window.skin, window)
    # A change of language makes a new note meanwhile.
    task.written.connect(lambda text: window.note.tell(text))
    task.failed.connect(window.editor.noted)
    window.closed.connect(task.reject)
