"""A script that repeats a run with scikit-learn, scipy or xgboost, and prints both results."""

from pathlib import Path

from algorithms.core.messages import InputError, msg
from algorithms.core.run import Run
from algorithms.core.table import Table
from visualiser.export.script import clustering, features, judging, predicting, preparing, toolbox
from visualiser.export.script.draft import Draft
from visualiser.export.script.loading import loading
from visualiser.export.script.writing import INDENT, call, comment, laid_out, printable, wrapped
from visualiser.export.sides import sides_of
from visualiser.scenes.scene import Scene

WRITERS = clustering.WRITERS | features.WRITERS | predicting.WRITERS | judging.WRITERS


def script(scene: Scene, table: Table, run: Run, path: Path) -> str:
    """`run` is finished. The text is to be written to `path`, as UTF-8."""
    drafts = [Draft(**vars(side)) for side in sides_of(scene, table, run)]
    functions = ["first", "second"] if drafts[1:] else ["main"]
    for draft in drafts:
        _check(draft.run)
    data = loading(drafts)

    blocks = [_function("load", data.body)]
    title = msg("{algorithm} on {data}", algorithm=run.algorithm.title, data=scene.source.title)
    for draft, name in zip(drafts, functions, strict=True):
        draft.add(call("print", f"== {printable(draft.name or title)} =="))
        preparing.choose_rows(draft, data.is_sampled)
        WRITERS[draft.run.algorithm.id](draft)
        blocks.append(_function(name, draft.lines + _reasons(draft)))
    blocks += map(laid_out, toolbox.definitions(toolbox.names_in(_joined(blocks))))
    ending = _ending(functions)
    names = toolbox.names_in(_joined([*blocks, ending]))
    top = [*_introduction(scene, names), "", *laid_out(toolbox.imports(names, path))]
    return "\n".join(_joined([top, *blocks, data.rows, ending])) + "\n"


def _check(run: Run) -> None:
    if run.algorithm.id not in WRITERS:
        raise InputError(
            msg(
                "scikit-learn, scipy and xgboost have no {algorithm}, so there is no script to "
                "write. Export a .csv file for the rows and their results.",
                algorithm=run.algorithm.title,
            )
        )
    if run.data.train_rows < 2:
        raise InputError(msg("A script needs two training rows or more. Add some rows."))


def _function(name: str, body: list[str]) -> list[str]:
    return [f"def {name}():", *laid_out(body, INDENT)]


def _joined(blocks: list[list[str]]) -> list[str]:
    return [line for block in blocks if block for line in ("", "", *block)][2:]


def _reasons(draft: Draft) -> list[str]:
    if not draft.reasons:
        return []
    texts = [msg("Why results can differ:"), *draft.reasons]
    lines = [line for text in texts for line in wrapped(text, 72)]
    return ["", *(call("print", line) for line in [f"\n{lines[0]}", *lines[1:]])]


def _introduction(scene: Scene, names: set[str]) -> list[str]:
    has_xgboost = any(name.startswith("XGB") for name in names)
    # Python reads a file's encoding from its first two lines, so no user's text may be there.
    lines = [
        *comment(msg("Repeats a run from Chalkstep with the usual libraries, and compares them.")),
        "#",
        f'#     pip install "scikit-learn>=1.6" pandas{" xgboost" * has_xgboost}',
    ]
    if credit := scene.source.credit:
        lines += ["#", *comment(msg("Data: {credit}", credit=credit))]
    return lines


def _ending(functions: list[str]) -> list[str]:
    why = msg("A console that lacks a letter then shows its code, and doesn't stop.")
    calls = [line for name in functions for line in ("print()", f"{name}()")][1:]
    body = [
        *comment(why),
        'if hasattr(sys.stdout, "reconfigure"):',
        '    sys.stdout.reconfigure(errors="backslashreplace")',
        *calls,
    ]
    return ['if __name__ == "__main__":', *laid_out(body, INDENT)]
