"""The formats that hold no picture: the script, the rows and the scene. No Qt."""

from dataclasses import replace
from typing import BinaryIO

from visualiser.export.request import Progress, Work
from visualiser.export.storyboard import Storyboard


def write_script(board: Storyboard, file: BinaryIO) -> Work:
    from visualiser.export.script import script

    yield Progress(0, 1)
    act = board.shots[0].act
    file.write(script(act.page.scene, act.table, act.run, board.request.path).encode())


def write_rows(board: Storyboard, file: BinaryIO) -> Work:
    from visualiser.export.rows import csv_chunks

    act = board.shots[0].act
    for chunk in csv_chunks(act.page.scene, act.table, act.run):
        file.write(chunk)
        yield Progress(0, 0)


def write_scene(board: Storyboard, file: BinaryIO) -> Work:
    from visualiser.scenes import chalk

    yield Progress(0, 1)
    request = board.request
    first, *later = request.pages
    if request.step:
        first = replace(first, address=board.shots[0].address)
    file.write(chalk.encode([first, *later], request.path.name))
