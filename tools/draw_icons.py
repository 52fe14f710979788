"""Writes assets/icons from the window's own drawing: `python -m tools.draw_icons`."""

from PIL import Image
from PySide6.QtGui import QImage

from visualiser.assets import ASSETS
from visualiser.display import application
from visualiser.panels.icons import icon
from visualiser.theme import Theme

ICONS = ASSETS / "icons"


def drawing(side: int) -> Image.Image:
    drawn = icon("app", Theme(), side).pixmap(side).toImage()
    drawn = drawn.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", drawn.size().toTuple(), bytes(drawn.constBits()))


def main() -> None:
    application(needs_display=False)
    for suffix in ("png", "ico"):
        drawing(256).save(ICONS / f"chalkstep.{suffix}")
    # Icons on macOS keep a margin of a tenth.
    framed = Image.new("RGBA", (1024, 1024))
    framed.paste(drawing(824), (100, 100))
    framed.save(ICONS / "chalkstep.icns")


if __name__ == "__main__":
    main()
