"""The pseudocode of DBSCAN."""

from algorithms.core.messages import msg
from algorithms.core.step import Line

TAKE = Line(0, msg("for each unvisited point"))
PASS = Line(1, msg("too few within ε: noise for now"))
OPEN = Line(1, msg("enough: start a cluster"))
WAVE = Line(1, msg("for each point in the queue"))
CORE = Line(2, msg("core: queue its neighbours"))
BORDER = Line(2, msg("not core: it is a border"))
CLOSE = Line(1, msg("close the cluster"))
STOP = Line(0, msg("what is left over is noise"))

PSEUDOCODE = (TAKE, PASS, OPEN, WAVE, CORE, BORDER, CLOSE, STOP)
