"""The Chalkstep window, its command line and its data. From Python, start with `show`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from visualiser.window import Window


def show(
    algorithm: str,
    X: Any = None,
    y: Any = None,
    *,
    block: bool = True,
    lang: str | None = None,
    **options: Any,
) -> Window:
    """Open a window on an algorithm, paused at its start. `options` are those of `trace`.

    With `block=False` it returns at once. `lang` is as `--lang`. Bad input raises `ValueError`.
    """
    from algorithms.core.messages import InputError, msg
    from algorithms.tracing import read_call
    from visualiser.application import keep_alive_in_ipython, open_window, run_until_closed
    from visualiser.i18n import LANGUAGES, use_language
    from visualiser.scenes.scene import Own, Page, Scene

    if lang not in (None, *LANGUAGES):
        raise InputError(msg('lang is "{name}". Choose from: {all}.', name=lang, all=LANGUAGES))
    use_language(lang)
    found, table, preparation, seed, parameters = read_call(algorithm, X, y, options)
    title = msg("Invented data") if X is None else msg("Your data")
    scene = Scene(found.id, Own(str(title), table), preparation, parameters, seed)
    window = open_window(Page(scene), language=lang)
    window.files.is_scripted = True
    if block:
        run_until_closed(window)
    else:
        keep_alive_in_ipython()
    return window
