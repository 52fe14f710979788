"""How each kind of figure and mark is drawn, quickly, with a QPainter."""
