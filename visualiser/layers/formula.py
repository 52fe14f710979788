"""LaTeX, typeset by ziamath and drawn by Qt."""

from PySide6.QtCore import QRectF
from PySide6.QtSvg import QSvgRenderer

from visualiser.layers.easel import Easel

# Of the type, at a scale of 1.
SIZE = 21


def typeset(latex: str, colour: str) -> bytes:
    """As SVG."""
    from ziamath.config import config
    from ziamath.zmath import Latex

    # Qt can't read the <symbol> elements of SVG 2.
    config.svg2 = False
    svg: str = Latex(latex, size=SIZE, color=colour).svg()
    # Unless it is told this, Qt outlines each glyph in black in an SVG or a PDF.
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1).encode()


def draw_formula(easel: Easel, formula: QSvgRenderer, box: QRectF) -> None:
    """At the left of the box, and smaller only if it would not fit."""
    size = formula.viewBoxF().size()
    scale = min(easel.unit, box.width() / size.width(), box.height() / size.height())
    top = box.center().y() - size.height() * scale / 2
    formula.render(
        easel.painter, QRectF(box.left(), top, size.width() * scale, size.height() * scale)
    )
