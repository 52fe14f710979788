"""Fits stdout and stderr to whatever reads them: a console, a pipe, a file, or nothing at all."""

import codecs
import io
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

# For each sign, what to write in a code page that lacks it. The first that fits is taken.
_STAND_INS = {
    "≤": ("≦", "<="),
    "≥": ("≧", ">="),
    "·": ("・", "*"),
    "≠": ("!=",),
    "−": ("-",),
    "–": ("-",),
    "—": ("-",),
    "×": ("x",),
    "÷": ("/",),
    "±": ("+/-",),
    "½": ("(1/2)",),
    "²": ("^2",),
    "ᵀ": ("^T",),
    "√": ("sqrt",),
    "∞": ("inf",),
    "‖": ("||",),
    "→": ("->",),
    "←": ("<-",),
    "›": (">",),
    "′": ("'",),
    "’": ("'",),
    "“": ('"',),
    "”": ('"',),
    "°": (" deg",),
}


def encoding_for(stream: io.TextIOWrapper) -> str:
    """Python's own choice is right, except on Windows once the output has left the console."""
    if chosen := os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
        # Python has seen to this already, unless it is the one inside the built app.
        return chosen
    if sys.platform == "win32" and not stream.isatty():
        import ctypes

        # PowerShell, more and findstr read a pipe in the console's code page. Without a console
        # that is 0, and a file has none, so these get the encoding that loses nothing.
        page = ctypes.windll.kernel32.GetConsoleOutputCP()
        is_pipe = stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
        return f"cp{page}" if page and is_pipe and os.environ.get("PYTHONUTF8") != "1" else "utf-8"
    return stream.encoding


def json_must_be_ascii() -> bool:
    """Programs on Windows disagree about what they are reading, but all agree on ASCII."""
    return sys.platform == "win32" or codecs.lookup(sys.stdout.encoding).name != "utf-8"


def _spelled(letter: str, encoding: str) -> str:
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(letter, ""))
    if greek:
        # Unicode spells it "lamda".
        name = greek[2].replace("LAMDA", "LAMBDA")
        return name.lower() if greek[1] == "SMALL" else name.title()
    # é becomes e, and ₀ becomes 0.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", letter))
    for stand_in in (*_STAND_INS.get(letter, ()), bare):
        if stand_in and stand_in.encode(encoding, "ignore").decode(encoding) == stand_in:
            return stand_in
    return letter.encode("ascii", "backslashreplace").decode()


def write_in(encoding: str, stream: io.TextIOWrapper) -> None:
    """What the encoding lacks is spelled another way, or else escaped, and never dropped."""

    def respell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        lacking = error.object[error.start : error.end]
        return "".join(_spelled(letter, encoding) for letter in lacking), error.end

    codecs.register_error(handler := f"respell-in-{encoding}", respell)
    try:
        stream.reconfigure(encoding=encoding, errors=handler)
    except LookupError:
        write_in("utf-8", stream)


@contextmanager
def fitted() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            write_in(encoding_for(stream), stream)
    # A windowed program on Windows has no streams.
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
        redirect_stdout(sys.stdout or nowhere),
        redirect_stderr(sys.stderr or io.StringIO()) as complaints,
    ):
        try:
            yield
        except SystemExit as end:
            if end.code and isinstance(complaints, io.StringIO) and sys.__stderr__ is None:
                _show_in_a_box(complaints.getvalue().strip())
            raise


def _show_in_a_box(complaint: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    from visualiser.display import application

    application()
    box = QMessageBox(QMessageBox.Icon.Warning, "Chalkstep", complaint)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
